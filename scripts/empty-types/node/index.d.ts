// Stands in for Node's types when the core is checked, as packages such as @exodus/bytes would bring them back.
export {};
