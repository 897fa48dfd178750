/** What people abbreviate in column names. */
export const ABBREVIATIONS: Readonly<Record<string, string>> = {
  acct: "account",
  addr: "address",
  amt: "amount",
  avg: "average",
  cat: "category",
  cd: "code",
  cnt: "count",
  ctry: "country",
  cust: "customer",
  dept: "department",
  desc: "description",
  dt: "date",
  emp: "employee",
  img: "image",
  lat: "latitude",
  lng: "longitude",
  lon: "longitude",
  mfr: "manufacturer",
  nbr: "number",
  nm: "name",
  no: "number",
  nr: "number",
  num: "number",
  org: "organisation",
  pct: "percent",
  ph: "phone",
  prod: "product",
  qty: "quantity",
  ref: "reference",
  tel: "telephone",
  ts: "timestamp",
  val: "value",
  yr: "year",
};

/** Words that say little about what a column holds. */
export const VAGUE_WORDS = new Set(
  (
    "a an the of in on at to for by is has this and or name label value text type code number data info field " +
    "total main primary full customer client contact user person record item"
  ).split(" "),
);

/** Names that a program gives to columns that have none. */
export const OPAQUE_NAME = /^((col(umn)?|field|attr(ibute)?|var(iable)?|unnamed|feature|[a-z])[\W_]*)?\d+$|^[a-z]$/i;

export const GIVEN_NAME = "first name";
export const FAMILY_NAME = "last name";

/** Each line lists ways to name one thing, and the first is its usual name. A phrase may be on several lines. */
export const SYNONYMS: readonly (readonly string[])[] = [
  `${GIVEN_NAME}, given name, forename, fname, first, given, christian name, vorname, prenom, nombre`,
  `${FAMILY_NAME}, surname, family name, lname, last, nachname, apellido`,
  "name, full name, label, title, nom",
  "title, headline, heading, subject, caption",
  "birth date, date of birth, dob, birthday, born, geburtsdatum",
  "birth place, place of birth, hometown",
  "gender, sex",
  "spouse, partner, husband, wife",
  "email, e mail, mail, email address, e mail address, courriel, correo",
  "phone, telephone, phone number, telephone number, mobile, cell, cellphone, telefon, telefono",
  "address, street, street address, address line, road, strasse, adresse, direccion",
  "city, town, locality, suburb, municipality, ort, stadt, ville, ciudad",
  "state, province, region, county, territory",
  "postcode, postal code, zip, zip code, postal, plz",
  "country, nation, nationality, land, pays, pais",
  "location, place, site, region, area, country, city, headquarters",
  "company, organisation, organization, employer, business, firm, corporation, firma",
  "customer, client, buyer, member",
  "supplier, vendor, seller, provider",
  "brand, manufacturer, make, maker",
  "product, item, article",
  "job, occupation, profession, role, position, job title",
  "industry, sector, segment, trade",
  "category, kind, type, class, genre, group, tag",
  "tier, level, grade, plan",
  "status, state, stage",
  "description, summary, details, introduction, overview, abstract, about",
  "notes, note, comment, remark, memo",
  "price, cost, amount, fee, charge, preis, prix, precio",
  "revenue, sales, turnover, income",
  "profit, earnings, net income",
  "salary, wage, pay, income",
  "quantity, count, units, number",
  "percent, percentage, fraction, share, proportion, ratio",
  "size, dimension, diameter, length",
  "rating, score, stars, review",
  "url, link, website, web, webpage, homepage, uri, href",
  "image, picture, photo, thumbnail",
  "author, writer, creator",
  "date, time, timestamp, datetime, day, datum, fecha",
  "founded, established, incorporated, inception",
  "created, registered, joined, signup, signed up, since, opened, enrolled",
  "updated, modified, changed, edited",
  "start, begin, from",
  "end, finish, until, expiry",
  "examined, tested, checked, inspected",
  "id, identifier, key, reference, uid, uuid, guid",
  "colour, color",
].map((line) => line.split(", "));
