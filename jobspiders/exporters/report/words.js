// Compares text as a reader would: by whole words, whatever their case, accents or punctuation.

// Scripts that put no space around a word are left out, so their words are found anywhere.
const WORD_LETTER = /[[\p{L}\p{N}]--[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\p{scx=Thai}]]/v;
// The letters that Unicode does not take apart.
const PLAIN_LETTERS = { ł: "l", ø: "o", đ: "d", ð: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th", ʼ: "'" };
const ACCENTED = new RegExp(`[\\u0300-\\u036f${Object.keys(PLAIN_LETTERS).join("")}]`, "g");

export function folded(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(ACCENTED, (letter) => PLAIN_LETTERS[letter] ?? "")
    .normalize();
}

// Whether a word starts or ends just before `index`. "C++" and "C#" are not "C".
export function isWordEdge(text, index) {
  const [before, after] = [text[index - 1] ?? " ", text[index] ?? " "];
  return !(WORD_LETTER.test(before) && WORD_LETTER.test(after)) && !(/[cf]/i.test(before) && "+#".includes(after));
}

// A test of folded text for one typed term, such as `full-time`. Null for a term that is all punctuation.
export function termTest(term, mayBeUnfinished) {
  const words = folded(term).match(/[\p{L}\p{N}\p{M}]+[+#]*/gu);
  if (!words) return null;
  const pattern = new RegExp(words.map((word) => word.replaceAll("+", "\\+")).join("[^\\p{L}\\p{N}\\n]*"), "gu");
  return (text) => {
    if (!text.includes(words[0])) return false;
    for (const { index, 0: found } of text.matchAll(pattern)) {
      if (isWordEdge(text, index) && (mayBeUnfinished || isWordEdge(text, index + found.length))) return true;
    }
    return false;
  };
}
