package org.slurmtwin.conf.check.rules;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.setting.Numbers;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.conf.syntax.Span;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;
import org.slurmtwin.model.Settings;

/**
 * What {@code slurmd -C} printed on a machine.
 *
 * @param names one name; a hostlist may stand for several machines that are alike
 * @param gpus 0 if none were printed
 */
public record Machine(Span span, Hostlist names, long cpus, long cores, long memoryMb, long gpus) {
  private static final String KEY = "NodeName=";
  private static final String FIX = "give the lines that slurmd -C prints, one for each machine";

  /**
   * Reads each line that has a NodeName, also behind the {@code host:} that pdsh and clush add.
   *
   * @throws InputException if there is none, or one lacks its sizes
   */
  public static List<Machine> parse(SourceText source) {
    List<Machine> machines = new ArrayList<>();
    List<Diagnostic> faults = new ArrayList<>();
    List<String> lines = source.text().lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).split("#", 2)[0];
      int at = Ascii.toLowerCase(line).indexOf(Ascii.toLowerCase(KEY));
      if (at >= 0) {
        Span span = source.span(i + 1, at + 1, line.length());
        try {
          machines.add(parse(span, Settings.ofOptions(fieldsOf(line.substring(at)))));
        } catch (IllegalArgumentException e) {
          faults.add(Diagnostic.fatal("bad-hardware", span.origin(), "" + e.getMessage(), FIX));
        }
      }
    }
    if (machines.isEmpty() && faults.isEmpty()) {
      faults.add(
          Diagnostic.fatal(
              "bad-hardware", Origin.ofFile(source.name()), "no line has a NodeName", FIX));
    }
    InputException.throwIfFatal(faults);
    return machines;
  }

  /** Returns the pairs as a list, with the commas inside values turned into semicolons. */
  private static String fieldsOf(String line) {
    return line.strip().replace(',', ';').replaceAll("[\\s\\h]+", ",");
  }

  private static Machine parse(Span span, Settings fields) {
    long cpus = fields.number("CPUs", 0);
    long memory = fields.number("RealMemory", 0);
    checkArgument(cpus > 0 && memory > 0, "the line needs CPUs and RealMemory, as whole numbers");
    long gpus =
        Stream.of(fields.text("Gres", "").split(";", -1))
            .filter(gres -> gres.startsWith("gpu:"))
            .mapToLong(gres -> Numbers.leading(gres.substring(gres.lastIndexOf(':') + 1)))
            .sum();
    Hostlist names = Hostlist.parse(fields.text("NodeName", "").replace(';', ','));
    return new Machine(
        span, names, cpus, cpus / Math.max(1, fields.number("ThreadsPerCore", 1)), memory, gpus);
  }

  public Machine only(List<String> some) {
    return new Machine(span, Hostlist.of(some), cpus, cores, memoryMb, gpus);
  }

  @Override
  public String toString() {
    return Findings.brief(names);
  }
}
