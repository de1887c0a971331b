import { deepEqual } from "node:assert/strict";
import { evaluate } from "../../lib/schema/expression/evaluate.ts";
import { Items } from "../../lib/schema/expression/items.ts";
import { parseExpression } from "../../lib/schema/expression/parse.ts";
import { SharedList } from "../../lib/schema/expression/shared_list.ts";
import { fc } from "../deps.ts";
import { fuzz } from "../fuzzing.ts";

const LISTS = ["children", "filter(children, .n > 1)", "filter(children, .n != mine)"];
const JOINS = [
  ".n == mine",
  "[mine] == .n",
  "mine in .n",
  ".n contains string(mine)",
  ".n in [mine, nil, 2, mine]",
  ".n in mine",
  ".n > 0 and .n + 1 == mine",
  ".n == mine + .n",
  ".n == mine || .n == 1",
];
const EXPRESSIONS = LISTS.flatMap((list) => [
  ...["len", "first", "last"].map((name) => `${name}(${list})`),
  ...["map", "filter", "count", "find", "any", "all", "none"].map((name) => `${name}(${list}, .n >= 2)`),
  ...["sum", "min", "max", "join"].map((name) => `${name}(map(${list}, .n))`),
  `max(map(${list}, .n), 2)`,
  `${list}[0]`,
  ...JOINS.map((predicate) => `filter(${list}, ${predicate})`),
  ...["count", "find", "any", "all", "none"].map((name) => `${name}(${list}, .n == mine && .n < 3)`),
]).map(parseExpression);

function outcomeOf(expression, children, mine) {
  try {
    return evaluate(expression, (name) => name === "children" ? children : mine);
  } catch (error) {
    return `fails: ${error.message}`;
  }
}

const inParts = (items) =>
  items.length <= 2
    ? Items.of(items)
    : Items.joined([items.slice(0, 2), [], items.slice(2, -1), items.slice(-1)].map(inParts));

fuzz("a shared list gives each record what a list of its own would", [
  fc.array(
    fc.oneof({ weight: 4, arbitrary: fc.nat(3) }, {
      weight: 1,
      arbitrary: fc.constantFrom(null, 0.1, 0.25, 2n, "x", "1", [1], [2, 2]),
    }),
  ),
], (values) => {
  const items = values.map((n) => ({ n }));
  const shared = inParts(items);
  for (const own of [-1, ...items.keys()]) {
    for (const expression of EXPRESSIONS) {
      deepEqual(
        outcomeOf(expression, new SharedList(shared, own), own),
        outcomeOf(expression, items.filter((_, index) => index !== own), own),
        expression.source,
      );
    }
  }
}, { runs: 60 });

Deno.test("a comparison with the record's own value looks at the items of a long list once, and then at those that match", () => {
  let looks = 0;
  const itemOf = (n) => ({
    get n() {
      looks++;
      return n;
    },
  });
  const part = (first) => Items.of(Array.from({ length: 1000 }, (_, index) => itemOf((first + index) % 1500)));
  const shared = Items.joined([0, 1000, 2000].map(part));
  const expression = parseExpression("count(children, .n == mine)");
  for (let own = 0; own < 3000; own++) deepEqual(outcomeOf(expression, new SharedList(shared, own), own % 1500), 1);
  deepEqual(looks, 6000);
});
