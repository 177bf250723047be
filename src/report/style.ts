export type Colour = "red" | "yellow" | "cyan" | "green" | "bold";

/** Colours text, or doesn't. */
export type Style = (colour: Colour, text: string) => string;

export const PLAIN: Style = (_, text) => text;
