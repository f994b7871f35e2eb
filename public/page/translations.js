// Each label in German, French, Spanish and Russian.

export const TRANSLATIONS = {};
