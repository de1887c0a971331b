import { deepEqual, notEqual } from "node:assert/strict";
import { parseToml, readToml } from "../../lib/document/toml/reader.ts";
import { readSimpleToml } from "../../lib/document/toml/simple_reader.ts";
import { fc } from "../deps.ts";
import { fuzz } from "../fuzzing.ts";

const oneOf = (texts) => fc.constantFrom(...texts.split("|"));
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(""));

const date = joined(
  oneOf("2024-01-31|2024-02-29|2023-02-29|2024-13-01|2024-04-31|1000-01-01|0001-01-01|2999-12-31"),
  fc.oneof(
    fc.constant(""),
    joined(
      oneOf("T00:00:00|T23:59:59|T10:20:30|T24:00:00|T10:60:00|T10:20:60|T10:20| 10:20:30|t10:20:30|T10:20:30.5"),
      oneOf("|Z|Z|z|+00:00|-00:00|+05:30|-07:00|-00:30|+23:59|+24:00|+01:60|+0100"),
    ),
  ),
);
const scalar = fc.oneof(
  oneOf(`"a"|""|''|'b "c"'|"d # e"|"it's"|"é\u2028"|"\u0085\ufeff"|'\\'|"\\n"|"""a"""|'''a'''|"a\tb"|"a|"\r"`),
  oneOf("0|7|-3|-0|+1|01|1_0|1.5|1e3|0x1F|999999999999999|9007199254740993|true|false|True|truer|inf|a"),
  date,
);
const list = joined(
  oneOf("[|[|[ |[\n  |[,|[ # c\n"),
  fc.tuple(fc.array(scalar, { maxLength: 3 }), oneOf(", |,|,\n  | , | |,,")).map(([items, gap]) => items.join(gap)),
  oneOf("]|]| ]|,]|,\n]|\n]||]]"),
);
const pair = joined(oneOf('a|b|c|d-e|7|__proto__|a.b|"a"| f'), oneOf(" = | = |=|  =  | =\n"), fc.oneof(scalar, list));
const line = joined(
  fc.oneof(pair, pair, oneOf("|[a]|[t]|[u]|[t.u]|[[t]]|[ t ]|[]|[t")),
  oneOf("||||| | # c|#é|\t| x|# \x7f"),
);

fuzz("the short cut for simple TOML gives what the parser gives, spans included", [
  fc.array(line, { maxLength: 4 }),
  fc.constantFrom("\n", "\r\n"),
], (lines, lineBreak) => {
  const source = lines.map((text) => `${text}\n`).join("").replaceAll("\n", lineBreak);
  if (readSimpleToml(source, 4) !== undefined) deepEqual(readToml(source, 4), parseToml(source, 4));
}, { runs: 5000 });

Deno.test("everyday TOML frontmatter takes the short cut", () => {
  const source =
    `title = 'a' # c\ndate = 2024-01-31T10:20:30-07:00\ntags = [\n  "b",\n]\n\n[extra]\nn = 1\nok = true\n`;
  for (const text of [source, source.replaceAll("\n", "\r\n")]) {
    notEqual(readSimpleToml(text, 0), undefined);
    deepEqual(readToml(text, 0), parseToml(text, 0));
  }
});
