export { handleOpenApi as GET } from "@/server/openapi";
