export type { Event, MappingEvent, ScalarEvent, SequenceEvent } from "npm:js-yaml@5.6.1";
