export { handleMetrics as GET } from "@/server/fleet/metrics";
