package org.slurmtwin.io;

/** Writes words for a POSIX shell. */
public final class Shell {
  private Shell() {}

  /** Returns the word so that a shell reads it back unchanged. */
  public static String quote(String word) {
    boolean plain = !word.isEmpty();
    for (int i = 0; plain && i < word.length(); i++) {
      char c = word.charAt(i);
      plain = c < 128 && (Character.isLetterOrDigit(c) || "_-+=.,:/@%".indexOf(c) >= 0);
    }
    return plain ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
