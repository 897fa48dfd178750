import { Dice } from "@/scripts/example-people";

const SYLLABLES = [..."bdfgkmprtvz"].flatMap((consonant) => [..."aiou"].map((vowel) => consonant + vowel));

/** An invented word for each number. None is another's stem. */
export function wordFor(number: number) {
  const digits = [0, 1, 2, 3].map((place) => Math.floor(number / SYLLABLES.length ** place) % SYLLABLES.length);
  return `${digits.map((digit) => SYLLABLES[digit]).join("")}k`;
}

/** Skewed towards the first of `size` words, as language is. */
const skewed = (dice: Dice, size: number) => Math.floor(size ** dice.next()) - 1;

/** A third of its words are its topic's own, and the rest are common to all. */
export function inventDocument(dice: Dice, topic: number, length = 150) {
  const word = () => (dice.chance(1 / 3) ? 5000 + 200 * topic + skewed(dice, 200) : skewed(dice, 5000));
  return Array.from({ length }, () => wordFor(word()));
}

/** Most of its topic's ten columns, two that every table has, and now and then one of its own. */
export function inventHeader(dice: Dice, topic: number) {
  const own = Array.from({ length: 10 }, (_, column) => wordFor(10 * topic + column)).filter(() => dice.chance(0.93));
  return ["id", ...own, "updated", ...(dice.chance(0.3) ? [wordFor(dice.between(1e5, 1e6))] : [])];
}

/** A folder for each topic, of documents and tables, with a share of the files then put in any folder. */
export function inventSwamp(topics: number, filesEach: number, strayShare: number) {
  const dice = new Dice(7);
  const folderOf = (topic: number) => `team ${(topic % 6) + 1}/${wordFor(5000 + 200 * topic)}`;
  return Array.from({ length: topics * filesEach }, (_, serial) => {
    const topic = Math.floor(serial / filesEach);
    const folder = folderOf(dice.chance(strayShare) ? dice.between(0, topics - 1) : topic);
    const place = { topic, home: folderOf(topic), folder };
    if (serial % 2 === 0)
      return { ...place, file: `${folder}/note ${serial}.txt`, content: inventDocument(dice, topic).join(" ") };
    const header = inventHeader(dice, topic);
    const rows = Array.from({ length: 20 }, () => header.map(() => dice.between(1, 999)));
    return { ...place, file: `${folder}/export ${serial}.csv`, content: [header, ...rows].join("\n") };
  });
}
