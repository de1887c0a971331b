import { isObject } from "../../base/collections.ts";
import type { jsep } from "../../deps/jsep.ts";
import type { Mapping, PlainValue } from "../../document/node.ts";
import { FUNCTIONS, PREDICATE_FUNCTIONS } from "./functions.ts";
import type { Gaps } from "./gaps.ts";
import { candidatesIn, joinIn } from "./join.ts";
import { COMPARING, OPERATORS } from "./operators.ts";
import { CURRENT, type Expression, readsVariables, type Term } from "./parse.ts";
import { ON_SHARED, withPredicate } from "./shared_calls.ts";
import { SharedList } from "./shared_list.ts";
import {
  asBoolean,
  asList,
  asNumber,
  asString,
  bare,
  ExpressionError,
  holdsNil,
  kindOf,
  plain,
  show,
  Spelt,
  speltNumber,
  TooManySteps,
  type Value,
} from "./values.ts";

/** Gives a variable's value; undefined is nil. `isKey` says that it is asked for as `$env["name"]`. */
export type Variables = (name: string, isKey?: boolean) => Value | SharedList | undefined;

/** Nested predicates multiply, and a `.stem` may come with a cloned repository. */
const MOST_STEPS = 20_000_000;

/** Throws `ExpressionError`. */
export function evaluate(expression: Expression, variables: Variables): PlainValue {
  return plain(walk(expression, variables));
}

/**
 * The value for a file to hold, with its spelling. Nothing is made of an absent or empty value: the result is then nil,
 * and `gaps` says why. A test, such as a comparison or a condition, sees every value as `evaluate` does.
 */
export function evaluateToWrite(expression: Expression, variables: Variables, gaps: Gaps): Value {
  return walk(expression, variables, gaps);
}

/** Walks the tree: no code is generated, and only a value's own data can be reached. */
function walk({ root }: Expression, variables: Variables, allGaps?: Gaps): Value {
  let steps = 0;
  const variable = (name: string, isKey?: boolean): Value => unshared(variables(name, isKey) ?? null);
  /** A term's value, where it can be had from a shared list without going through the items. */
  const sharedValueOf = (node: jsep.Expression): Value | SharedList | undefined => {
    const term = node as Term;
    if (term.type === "Identifier") return term.name === CURRENT ? undefined : variables(term.name);
    if (term.type !== "CallExpression" || term.arguments.length === 0) return undefined;
    const [name, [first, predicate]] = [String(term.callee.name), term.arguments];
    const isOnItems = Object.hasOwn(PREDICATE_FUNCTIONS, name);
    if (isOnItems ? readsVariables(predicate as Term) : predicate !== undefined) return undefined;
    const list = sharedValueOf(first!);
    if (!(list instanceof SharedList)) return undefined;
    if (!isOnItems) return ON_SHARED[name]?.(list);
    return withPredicate(name, term, list, (item) => plain(valueOf(predicate!, item)));
  };
  /** The few items of a shared list that a call with a predicate has to look at. */
  const candidatesFor = (name: string, [first, predicate]: jsep.Expression[]): PlainValue[] | undefined => {
    const join = joinIn(name, predicate as Term);
    const list = join && sharedValueOf(first!);
    return list instanceof SharedList ? candidatesIn(list, join!, valueOf) : undefined;
  };
  /** There are `gaps` only where the value is on its way into a file. */
  const valueOf = (node: jsep.Expression, current: Value, gaps?: Gaps): Value => {
    if (++steps > MOST_STEPS) throw new TooManySteps("it takes more than 20,000,000 steps");
    const term = node as Term;
    return gaps === undefined ? compute(term, current) : gaps.watch(term, () => compute(term, current, gaps));
  };
  const compute = (term: Term, current: Value, gaps?: Gaps): Value => {
    const of = (child: jsep.Expression | null): Value => valueOf(child!, current, gaps);
    const tested = (child: jsep.Expression): Value => valueOf(child, current);
    switch (term.type) {
      case "Literal":
        return gaps !== undefined && typeof term.value === "number"
          ? speltNumber(term.value, term.raw)
          : term.value as PlainValue;
      case "Identifier":
        return term.name === CURRENT ? current : variable(term.name);
      case "ArrayExpression":
        return term.elements.map(of);
      case "UnaryExpression": {
        if (term.operator === "!" || term.operator === "not") return !asBoolean(tested(term.argument));
        const value = of(term.argument);
        return value === null ? null : term.operator === "-" ? -asNumber(value) : asNumber(value);
      }
      case "BinaryExpression": {
        const { precedence, apply } = OPERATORS[term.operator]!;
        const side = precedence <= COMPARING ? tested : of;
        return apply(side(term.left), () => side(term.right));
      }
      case "ConditionalExpression":
        return of(asBoolean(tested(term.test)) ? term.consequent : term.alternate);
      case "MemberExpression": {
        const key = term.computed ? of(term.property) : String(term.property.name);
        // `$env["discussions-to"]` reads a key that is no identifier.
        return term.object.name === "$env" ? variable(asString(key), true) : memberOf(of(term.object), bare(key));
      }
      default: {
        const shared = sharedValueOf(term);
        if (shared !== undefined) return unshared(shared);
        try {
          return call(term as jsep.CallExpression, current, gaps);
        } catch (error) {
          // In a nest of calls, the user must be told which of them was given the wrong kind of value.
          const isUnnamed = gaps !== undefined && error instanceof ExpressionError && /^expected /.test(error.message);
          throw isUnnamed ? new ExpressionError(`${(term.callee as Term).name} ${error.message}`) : error;
        }
      }
    }
  };
  const call = ({ callee, arguments: terms }: jsep.CallExpression, current: Value, gaps?: Gaps): Value => {
    const name = String(callee.name);
    if (Object.hasOwn(PREDICATE_FUNCTIONS, name)) {
      const list = (gaps === undefined ? candidatesFor(name, terms) : undefined) ?? valueOf(terms[0]!, current, gaps);
      const predicate = (item: Value): Value => valueOf(terms[1]!, item, name === "map" ? gaps : undefined);
      const result = PREDICATE_FUNCTIONS[name]!(asList(list), predicate);
      return gaps !== undefined && list === null && typeof result !== "boolean" ? null : result;
    }
    const builtin = FUNCTIONS[name]!;
    const isStrict = gaps !== undefined && !builtin.takesNil;
    const args = terms.map((term) => valueOf(term, current, isStrict ? gaps : undefined));
    if (builtin.reads !== undefined) {
      args.unshift(variable(builtin.reads));
      if (args[0] === null) throw new ExpressionError(`${name}() works only in --where and --expr`);
    }
    if (!isStrict) return builtin.call(...args);
    if (args.includes(null)) return null;
    const result = (builtin.callToWrite ?? builtin.call)(...args);
    // `join([a, b])` and `sum([a, b])` would hide that one of the two is absent.
    const isMade = typeof result === "number" || typeof result === "string";
    return isMade && !["first", "last", "len"].includes(name) && args.some(holdsNil) ? null : result;
  };
  try {
    return valueOf(root, null, allGaps);
  } catch (error) {
    throw error instanceof RangeError ? new ExpressionError("its result is too large") : error;
  }
}

function unshared(value: Value | SharedList): Value {
  return value instanceof SharedList ? value.toPlain() : value;
}

function memberOf(given: Value, key: Value): Value {
  const holder = bare(given);
  if (holder === null) return null;
  if (Array.isArray(holder) && typeof key === "number") return holder.at(key) ?? null;
  if (isObject(holder)) {
    const name = given instanceof Spelt && given.node.type === "mapping" ? nameIn(given.node, show(key)) : show(key);
    return Object.hasOwn(holder, name) ? holder[name]! : null;
  }
  throw new ExpressionError(`${kindOf(holder)} has no part ${JSON.stringify(show(key))}`);
}

/** A map from a Hugo site finds a key in any case. */
function nameIn({ pairs }: Mapping, name: string): string {
  const pair = pairs.get(name);
  return pair === undefined || pair.key.text === name ? name : [...pairs].find(([, other]) => other === pair)![0];
}
