/** A labelled text. */
export interface Example {
  text: string;
  /** The classes that it may belong to. A row marked only as toxic is either offensive or hateful. */
  classes: number[];
  /** The name of its file, up to the first dot. */
  source: string;
  /** What splits and folds go by: a post's id, a written example's template, or else the text. */
  key: string;
}

export interface Weighted extends Example {
  weight: number;
}
