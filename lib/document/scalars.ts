import type { Scalar, ScalarValue } from "./node.ts";

type Resolved = Pick<Scalar, "type" | "value">;

const NULL = /^(?:~|null|Null|NULL|)$/;
const BOOLEAN = /^(?:true|True|TRUE|false|False|FALSE)$/;
const INTEGER = /^(?:[-+]?[0-9]+|0o[0-7]+|0x[0-9a-fA-F]+)$/;
const FLOAT = /^[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?$/;
const INFINITY = /^[-+]?\.(?:inf|Inf|INF)$/;
const NOT_A_NUMBER = /^\.(?:nan|NaN|NAN)$/;
const MAY_NOT_BE_STRING = /^(?:[-+.~0-9]|[nNtTfF][a-zA-Z]{3,4}$|$)/;
const DATE = /(\d{4})-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])/.source;
const TIME = /([01]?\d|2[0-3]):([0-5]\d):([0-5]\d)(\.\d+)?/.source;
const ZONE = /[Zz]|([-+])([01]?\d|2[0-3])(?::?([0-5]\d))?/.source;
const TIMESTAMP = new RegExp(`^${DATE}(?:(?:[Tt]|[ \t]+)${TIME}(?:[ \t]*(?:${ZONE}))?)?$`);

/** What a plain scalar reads as: YAML 1.2's core schema, and timestamps. Both parsers go through here. */
export function resolvePlain(text: string): Resolved {
  if (isLongOrShortWord(text) || !MAY_NOT_BE_STRING.test(text)) return { type: "string", value: text };
  if (INTEGER.test(text)) return { type: "integer", value: parseInteger(text) };
  if (isTimestamp(text)) return { type: "timestamp", value: text };
  if (NULL.test(text)) return { type: "null", value: null };
  if (BOOLEAN.test(text)) return { type: "boolean", value: text.length === 4 };
  if (FLOAT.test(text)) return { type: "number", value: Number(text) };
  if (INFINITY.test(text)) return { type: "number", value: text.startsWith("-") ? -Infinity : Infinity };
  if (NOT_A_NUMBER.test(text)) return { type: "number", value: NaN };
  return { type: "string", value: text };
}

/** Tells most keys and values quicker than a pattern can. Of what starts with a letter, only `null` and the booleans are no strings. */
function isLongOrShortWord(text: string): boolean {
  return text.length !== 0 && text.length !== 4 && text.length !== 5 && text[0]! >= "A" && text[0]! <= "z";
}

/** Python refuses longer integers for the same reason: converting them takes more than linear time. */
const LONGEST_EXACT_INTEGER = 4300;

function parseInteger(text: string): ScalarValue {
  const value = Number(text);
  return Number.isSafeInteger(value) || text.length > LONGEST_EXACT_INTEGER ? value : BigInt(text.replace("+", ""));
}

/** What a scalar with an explicit tag reads as. A tag that darn does not know leaves the text a string. */
export function resolveTagged(tag: string, text: string): Resolved {
  const name = /^(?:!!|(?:!<)?tag:yaml\.org,2002:)(\w+)>?$/.exec(tag)?.[1];
  if (name === undefined || !["int", "float", "bool", "null", "timestamp"].includes(name)) {
    return { type: "string", value: text };
  }
  const resolved = resolvePlain(text);
  return name === "float" && resolved.type === "integer" ? { type: "number", value: Number(resolved.value) } : resolved;
}

/** Whether the text is a real calendar date, or date and time. */
export function isTimestamp(text: string): boolean {
  if (!TIMESTAMP.test(text)) return false;
  const day = Number(text.slice(8, 10));
  return day <= 28 || day <= daysIn(Number(text.slice(0, 4)), Number(text.slice(5, 7)));
}

/** Milliseconds since 1970 of a timestamp; UTC where no zone is given. */
export function instantOf(text: string): number | undefined {
  if (!isTimestamp(text)) return undefined;
  const parts = TIMESTAMP.exec(text)!;
  const part = (index: number): number => Number(parts[index] ?? 0);
  const [year, month, day] = [part(1), part(2), part(3)];
  const zoneMinutes = (parts[8] === "-" ? -1 : 1) * (part(9) * 60 + part(10));
  // `Date.UTC` takes years below 100 for 19xx; the calendar repeats every 400 years.
  const local = Date.UTC(year + 400, month - 1, day, part(4), part(5), part(6)) - 146_097 * 86_400_000;
  return local + part(7) * 1000 - zoneMinutes * 60_000;
}

function daysIn(year: number, month: number): number {
  if (month !== 2) return [4, 6, 9, 11].includes(month) ? 30 : 31;
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28;
}

/** Equal for two scalars exactly when they have the same type and value, however they are spelt. */
export function scalarIdentity({ type, value }: Resolved): string {
  const text = String(value);
  if (type === "timestamp") return `timestamp:${instantOf(text)}:${/\.\d{3}(\d*[1-9])/.exec(text)?.[1] ?? ""}`;
  if (type !== "integer" && type !== "number") return `${type}:${value}`;
  return `number:${typeof value === "number" && Number.isInteger(value) ? BigInt(value) : value}`;
}
