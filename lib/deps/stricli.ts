export { buildApplication, buildCommand, buildRouteMap, run, text_en } from "npm:@stricli/core@1.3.0";
export type { Command, CommandContext, RouteMap, StricliProcess } from "npm:@stricli/core@1.3.0";
