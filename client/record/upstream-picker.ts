import { type Memento, type QuickPickItem, window } from 'vscode';
import { asTexts, defineMessages, knownUpstreams, publicUrl } from '../../shared/ide';

const texts = asTexts(
  defineMessages('upstream-picker', {
    title: 'Record traffic',
    placeholder: 'Choose the provider that your application calls',
    lastUsed: 'Last used',
    other: 'Another URL…',
    prompt: "The provider's base URL. The path of each request is appended to it.",
    invalid: 'Enter a URL that starts with https:// or http://.',
  }),
);

const LAST_UPSTREAM = 'lastUpstream';

const askForUrl = (): Thenable<string | undefined> =>
  window.showInputBox({
    title: texts.title(),
    prompt: texts.prompt(),
    ignoreFocusOut: true,
    validateInput: (value) => (/^https?:$/.test(URL.parse(value)?.protocol ?? '') ? undefined : texts.invalid()),
  });

export async function pickUpstream(memory: Memento): Promise<string | undefined> {
  const last = memory.get<string>(LAST_UPSTREAM);
  const items: QuickPickItem[] = [
    ...(last ? [{ label: texts.lastUsed(), description: last }] : []),
    { label: texts.other(), alwaysShow: true },
    ...knownUpstreams().map(({ name, url }) => ({ label: name, description: url })),
  ];
  const options = { title: texts.title(), placeHolder: texts.placeholder(), matchOnDescription: true };
  const item = await window.showQuickPick(items, options);
  const url = item && (item.description ?? (await askForUrl()))?.trim();
  // A URL with a credential in it is not remembered.
  if (url && publicUrl(url) === url.replace(/\/+$/, '')) await memory.update(LAST_UPSTREAM, url);
  return url;
}
