package org.slurmtwin.commands.sacct;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the columns of a row whose free text holds the separator or line breaks. */
final class RowRealigner {
  private static final int MOST_SURPLUS = 300;
  private static final int IMPOSSIBLE = Integer.MAX_VALUE;

  /** More than any other reading of a row costs. */
  private static final int UNLIKELY = 1000;

  private final List<ColumnPattern> forms;
  private final String separator;

  RowRealigner(List<ColumnPattern> forms, String separator) {
    this.forms = forms;
    this.separator = separator;
  }

  /** Whether a line looks like the start of a row, rather than more of the row before. */
  boolean beginsRow(String line) {
    int column = 0;
    int telling = 0;
    for (String piece : Splitter.on(separator).split(line)) {
      if (column == forms.size() || !forms.get(column).fits(piece)) {
        break;
      }
      if (forms.get(column).isTelling() && !piece.isEmpty()) {
        telling += forms.get(column) == ColumnPattern.ID && line.length() > piece.length() ? 2 : 1;
      }
      column++;
    }
    return telling >= 2;
  }

  /**
   * Returns the likeliest values such that each fits its column, or null if there are none. It is a
   * shortest path over (column, surplus pieces taken up so far).
   */
  @Nullable List<String> align(String row) {
    List<String> pieces = Splitter.on(separator).splitToList(row);
    int surplus = pieces.size() - forms.size();
    if (surplus < 0 || surplus > MOST_SURPLUS) {
      return null;
    }
    int[][] takenBefore = new int[forms.size()][surplus + 1];
    int[] costs = new int[surplus + 1];
    Arrays.fill(costs, 1, costs.length, IMPOSSIBLE);
    for (int column = 0; column < forms.size(); column++) {
      costs = step(pieces, column, costs, takenBefore[column]);
    }
    if (costs[surplus] == IMPOSSIBLE) {
      return null;
    }
    List<String> values = new ArrayList<>();
    for (int column = forms.size() - 1, taken = surplus; column >= 0; column--) {
      int before = takenBefore[column][taken];
      values.add(0, join(pieces, column + before, column + taken));
      taken = before;
    }
    return values;
  }

  /**
   * Whether a piece of a constraint could as well belong to the column beside it, or the reverse.
   */
  boolean isUnsure(List<String> values) {
    for (int left = 0, right = 1; right < forms.size(); left++, right++) {
      if ((forms.get(left) == ColumnPattern.CONSTRAINT
              || forms.get(right) == ColumnPattern.CONSTRAINT)
          && forms.get(left).mayHold(separator)
          && forms.get(right).mayHold(separator)
          && forms.get(right) != ColumnPattern.COMMAND
          && !values.get(left).isEmpty()
          && !values.get(right).isEmpty()
          && (values.get(left).contains(separator) || values.get(right).contains(separator))) {
        return true;
      }
    }
    return false;
  }

  private int[] step(List<String> pieces, int column, int[] costs, int[] takenBefore) {
    ColumnPattern form = forms.get(column);
    int[] next = new int[costs.length];
    Arrays.fill(next, IMPOSSIBLE);
    for (int before = 0; before < costs.length; before++) {
      int last = form.mayHold(separator) ? costs.length - 1 : before;
      int cost = costs[before];
      if (cost == IMPOSSIBLE) {
        continue;
      }
      String first = pieces.get(column + before);
      if (form == ColumnPattern.COMMAND
          && !first.isEmpty()
          && !ColumnPattern.beginsCommand(first)) {
        cost += UNLIKELY;
      }
      for (int taken = before; taken <= last; taken++) {
        if (taken > before) {
          boolean gap =
              pieces.get(column + taken).isEmpty() || pieces.get(column + taken - 1).isEmpty();
          cost += form.rarityOfSeparator(first) + (gap ? 4 : 0);
        }
        boolean open =
            form == ColumnPattern.ID
                && first.contains("[")
                && !pieces.get(column + taken).endsWith("]");
        int total = cost + (open ? UNLIKELY : 0);
        if (total < next[taken]
            && (form.isFreeText() || form.fits(join(pieces, column + before, column + taken)))) {
          next[taken] = total;
          takenBefore[taken] = before;
        }
      }
    }
    return next;
  }

  private String join(List<String> pieces, int first, int last) {
    return first == last
        ? pieces.get(first)
        : String.join(separator, pieces.subList(first, last + 1));
  }
}
