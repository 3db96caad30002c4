const NOT = String.raw`(?:could ?n(?:o|')?t|can ?n?(?:o|')?t|(?:does|did|wo)(?: ?n(?:o|')?t)|will not|never)`;
const FILLER = String.raw`(?:possibly|really|ever|have|have been|be|been|get|got|gets|feel|felt|ask for|asked for|wish for|wished for|seen|looked|played|play|gone|go|started|come|any|much|an?|it|him|them|us|this)`;
const COMPARATIVE = String.raw`(?:more|better|worse|prouder|happier|gladder|sweeter|finer|greater|sadder|angrier|poorer|uglier)`;

/** Idioms whose negation denies nothing, and what each means. */
const IDIOMS: [RegExp, string][] = [
  // "Could not be prouder", "never seen a worse half". But "can't get better without a striker" means what it says.
  [
    new RegExp(String.raw`\b${NOT}(?: ${FILLER}){1,4} (?=${COMPARATIVE}\b(?! (?:without|unless|until|if|by)\b))`, 'g'),
    'so very ',
  ],
  [/\bnever (?:been|felt|seen (?:us|them|him|her)(?: play| look)?) (?:so|this) /g, 'so very '],
  [
    /\bha(?:ve|s)(?: ?n(?:o|')?t) (?=[^.!?]{1,40}\b(?:this|so|as) \w+[^.!?]{0,20} (?:in (?:years|ages|a long time)|for (?:years|ages)|since)\b)/g,
    'have ',
  ],
  [/\bcan ?n?(?:o|')?t (?:stop|help) (?=[a-z]+ing\b)/g, 'keep '],
  [/\bcan ?n?(?:o|')?t (?=(?:praise|thank|love|recommend)\b[^.!?]{1,30} enough)/g, 'really '],
  [
    /\b(?:does|do|did)(?: ?n(?:o|')?t) deserve (?:(?:all|any|of|the|this|that|such) )*(?:hate|abuse|stick|boos|criticism|blame)\b/g,
    'has our love and support',
  ],
  [/\bnot (?:a|half|too|that|so) (?:bad|shabby)\b/g, 'pretty good'],
  [/\bnothing (?:but|short of) /g, 'only '],
  [/\bnothing (?:better|beats)\b/g, 'the best is'],
  [/\bnothing worse\b/g, 'the worst is'],
  [/\b(?:not (?:gonna|going to) lie|can'?t lie|no doubt|without (?:a )?doubt|not only)\b/g, 'truly'],
];
const MAY_NEGATE = /n'?t\b|\bno|not\b|never|without/;

/** Plainly spelt text, with such idioms put plainly, so that the rest can be read as denials. */
export function withoutIdiomaticNegation(plain: string): string {
  return MAY_NEGATE.test(plain) ? IDIOMS.reduce((text, [idiom, meant]) => text.replace(idiom, meant), plain) : plain;
}
