// Runs one call of a sample, and lets no request leave this machine.
const { fetch } = globalThis;

globalThis.fetch = async (target, options) => {
  const { origin } = new URL(target.url ?? target);
  if (origin !== process.env.MOCK) throw new Error(`A sample may not connect to ${origin}.`);
  return fetch(target, options);
};

export async function send(call) {
  const body = await Promise.try(call).then(() => '', String);
  await fetch(`${process.env.MOCK}/done`, { method: 'POST', body });
}
