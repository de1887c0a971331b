export {
  COLLECTION_STYLE,
  EVENT_ID,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  YAMLException,
} from "npm:js-yaml@5.6.1";
export type { Event, MappingEvent, ScalarEvent, SequenceEvent } from "npm:js-yaml@5.6.1";
