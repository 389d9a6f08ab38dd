package org.slurmtwin.topology.discover;

import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;

/** A cursor over the lines that are neither blank nor comments, which collects their faults. */
final class Lines {
  private static final int MAX_FAULTS = 20;

  private final RawData data;
  private final List<Diagnostic> faults = new ArrayList<>();
  private int position;
  private int number;
  private String line = "";

  Lines(RawData data) {
    boolean onlyReturns = data.text().indexOf('\n') < 0;
    this.data = onlyReturns ? new RawData(data.file(), data.text().replace('\r', '\n')) : data;
    this.position = data.text().startsWith("\uFEFF") ? 1 : 0;
  }

  boolean next() {
    String text = data.text();
    while (position < text.length()) {
      int end = text.indexOf('\n', position);
      end = end < 0 ? text.length() : end;
      line = text.substring(position, end).strip();
      position = end + 1;
      number++;
      if (!line.isEmpty() && line.charAt(0) != '#') {
        return true;
      }
    }
    return false;
  }

  /** Returns the current line without its outer blanks. */
  String line() {
    return line;
  }

  /** Whether the text stops in this line, with no line break. */
  boolean isUnterminated() {
    return position > data.text().length();
  }

  Origin origin() {
    return Origin.ofLine(data.file(), number, line);
  }

  void fault(String rule, String message, String fix) {
    fault(rule, origin(), message, fix);
  }

  void cutOff(Origin where, String sign) {
    fault("cut-off", where, "the dump is cut off: " + sign, "collect it again, to its end");
  }

  /** Notes a fault. A file of the wrong kind has one a line, so reading stops after a screenful. */
  void fault(String rule, Origin where, String message, String fix) {
    faults.add(Diagnostic.fatal(rule, where, message, fix));
    if (faults.size() == MAX_FAULTS) {
      faults.add(
          Diagnostic.fatal(
              "too-many-faults",
              Origin.ofFile(data.file()),
              "stopped after " + MAX_FAULTS + " errors",
              ""));
      throwIfFaulty();
    }
  }

  void throwIfFaulty() {
    InputException.throwIfFatal(faults);
  }
}
