export const snakeCase = (key: string): string =>
  key.replace(/(?<=[a-z])[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

export const camelCase = (key: string): string =>
  key.replace(/(?<=[a-z])_([a-z])/g, (_, letter: string) => letter.toUpperCase());
