// A model's state follows from the day, so the tests and the programs that they start all run on this one.
const NOON = Date.parse('2027-01-04T12:00:00Z');

globalThis.Date = new Proxy(Date, {
  construct: (target, values, newTarget) => Reflect.construct(target, values.length > 0 ? values : [NOON], newTarget),
});
