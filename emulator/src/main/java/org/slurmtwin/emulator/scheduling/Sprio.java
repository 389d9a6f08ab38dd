package org.slurmtwin.emulator.scheduling;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.Command;
import org.slurmtwin.emulator.command.OptionTable;
import org.slurmtwin.emulator.format.Cells;
import org.slurmtwin.emulator.format.FieldTable;
import org.slurmtwin.emulator.format.JobSelector;
import org.slurmtwin.emulator.format.LineFormat;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.ReportTable;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.emulator.view.PriorityView;
import org.slurmtwin.model.Settings;

/** {@code sprio}. */
public final class Sprio implements Command {
  private static final String TABLE =
      """
      M/clusters,cluster= federation o/format= helpformat j/jobs= local l/long h/noheader n/norm
      p/partition= sibling S/sort= u/user,users= w/weights"""
          + Options.COMMON;
  private static final String USAGE =
      """
      Usage: sprio [-j jid[s]] [-u user_name[s]] [-o format] [-p partitions]
         [--federation] [--local] [--sibling] [--usage] [-hlnvVw]
      """;
  private static final OptionTable OPTIONS = new OptionTable("sprio", TABLE);

  /** Each field goes by its letter. A factor's small letter is its value without its weight. */
  private static final FieldTable FIELDS =
      new FieldTable(
          """
          a/a:AGE A/A:AGE b/b:ASSOC B/B:ASSOC c/c:CLUSTER=(null) f/f:FAIRSHARE F/F:FAIRSHARE i/i:JOBID
          j/j:JOBSIZE J/J:JOBSIZE n/n:QOSNAME N/N:NICE o/o:ACCOUNT p/p:PARTITION P/P:PARTITION
          r/r:PARTITION S/S:SITE q/q:QOS Q/Q:QOS s/s:SLUID u/u:USER y/y:PRIORITY Y/Y:PRIORITY t/t:TRES
          T/T:TRES
          """);

  private static final ImmutableMap<String, String> WEIGHT_KEYS =
      ImmutableMap.of(
          "A",
          "Age",
          "B",
          "Assoc",
          "F",
          "Fairshare",
          "J",
          "JobSize",
          "P",
          "Partition",
          "Q",
          "QOS",
          "T",
          "TRES");

  private final EmulatedCluster cluster;
  private final ClusterView view;

  public Sprio(EmulatedCluster cluster) {
    this.cluster = cluster;
    view = cluster.view();
  }

  @Override
  public int run(Call call) {
    Arguments arguments = OPTIONS.parse(call.arguments());
    if (Options.answerAbout(call, arguments, view, TABLE)) {
      return 0;
    } else if (arguments.has("helpformat")) {
      call.print(ReportTable.grid(FIELDS.letters(), 5));
      return 0;
    } else if (!arguments.operands().isEmpty()) {
      call.print(USAGE);
      throw call.failure(1, "Unrecognized option: " + arguments.operands().get(0));
    }
    Predicate<PriorityView> filter = filter(call, arguments);
    Options.namesCluster(call, arguments, view);
    Options.requireController(cluster, 255, "Couldn't get priority factors from controller: ");
    List<PriorityView> all = view.priorities();
    if (all.isEmpty() && arguments.has("jobs")) {
      call.println("Unable to find jobs matching user/id(s) specified");
      return 0;
    }
    LineFormat format =
        LineFormat.ofLetters(
            Options.value(call, arguments, "format", "SPRIO_FORMAT")
                .orElseGet(() -> usualFormat(arguments)),
            FIELDS,
            letter -> {
              call.error("Invalid job format specification: " + letter);
              return false;
            });
    var out = new StringBuilder();
    if (!arguments.has("noheader")) {
      format.appendHeader(out);
    }
    if (arguments.has("weights")) {
      format.appendRow(out, this::weight);
    } else {
      all.stream()
          .filter(filter)
          .sorted(order(arguments.value("sort").orElse("i")))
          .forEach(it -> format.appendRow(out, letter -> value(letter, it)));
    }
    call.print(out);
    return 0;
  }

  private Predicate<PriorityView> filter(Call call, Arguments arguments) {
    List<JobSelector> jobs = JobSelector.parseList(call, arguments.value("jobs").orElse(""));
    List<String> partitions = Options.items(arguments.value("partition").orElse(""));
    Optional<Set<Long>> uids = arguments.value("user").map(list -> Options.uids(call, list, view));
    return it ->
        (jobs.isEmpty() || jobs.stream().anyMatch(job -> job.names(it.job())))
            && (partitions.isEmpty() || partitions.contains(it.partition()))
            && uids.map(wanted -> wanted.contains((long) it.job().user().uid())).orElse(true);
  }

  /** Only the factors that have a weight, unless it is the long form. */
  private String usualFormat(Arguments arguments) {
    boolean normalized = arguments.has("norm");
    if (arguments.has("long")) {
      return "%.15i %9r %.8u %.8o "
          + (normalized
              ? "%10y %10a %10b %10f %10j %10p %10n %10q %20t"
              : "%.10Y %.10S %.10A %.10B %.10F %.10J %.10P %.10n %.10Q %.11N %.20T");
    }
    var format =
        new StringBuilder(
            "%.15i %9r"
                + (arguments.has("user") ? " %.8u" : "")
                + (normalized ? " %10y" : " %.10Y %.10S"));
    for (String letter : WEIGHT_KEYS.keySet()) {
      if (!weight(letter).matches("0|\\(null\\)")) {
        format
            .append(normalized ? " %" : " %.")
            .append(letter.equals("T") ? 20 : 10)
            .append(normalized ? Ascii.toLowerCase(letter) : letter);
      }
    }
    return format.toString();
  }

  private String weight(String letter) {
    String key = WEIGHT_KEYS.get(Ascii.toUpperCase(letter));
    if (key == null) {
      return letter.equals("i") ? "Weights" : letter.equals("S") ? "1" : "";
    }
    Settings conf = view.isMultifactor() ? view.cluster().settings() : Settings.NONE;
    return conf.text("PriorityWeight" + key, key.equals("TRES") ? "(null)" : "0");
  }

  private Object value(String letter, PriorityView it) {
    JobView job = it.job();
    return switch (letter) {
      case "i" -> job.id();
      case "n" -> Cells.orNull(job.qos());
      case "N" -> job.nice();
      case "o" -> Cells.orNull(job.account());
      case "r" -> it.partition();
      case "S" -> (long) it.site();
      case "s" -> job.sluid();
      case "t", "T" -> tres(it, letter.equals("T"));
      case "u" -> job.user().name();
      case "y" -> Cells.normalizedPriority(it.priority());
      case "Y" -> it.priority();
      case "A", "B", "F", "J", "P", "Q" -> (long) Math.rint(term(letter, it));
      default ->
          Cells.decimals(
              term(Ascii.toUpperCase(letter), it) / Math.max(1, Double.parseDouble(weight(letter))),
              7);
    };
  }

  private static double term(String letter, PriorityView it) {
    return switch (letter) {
      case "A" -> it.age();
      case "B" -> it.association();
      case "F" -> it.fairShare();
      case "J" -> it.size();
      case "P" -> it.partitionTerm();
      default -> it.qos();
    };
  }

  private String tres(PriorityView it, boolean weighted) {
    Settings weights = view.cluster().settings().options("PriorityWeightTRES");
    var text = new StringJoiner(",");
    it.tres()
        .forEach(
            (name, term) ->
                text.add(
                    name
                        + "="
                        + (weighted
                            ? Cells.decimals(term, 0)
                            : Cells.decimals(term / weights.number(name, 1), 2))));
    return text.toString();
  }

  private Comparator<PriorityView> order(String keys) {
    Comparator<PriorityView> order = comparingInt(it -> 0);
    for (String key : Options.items(keys)) {
      String letter = key.substring(key.length() - 1);
      Comparator<PriorityView> own =
          switch (letter) {
            case "i", "N", "S" -> comparingLong(it -> (Long) value(letter, it));
            case "n", "o", "r", "u" -> comparing(it -> value(letter, it).toString());
            case "y", "Y" -> comparingLong(PriorityView::priority);
            default -> Comparator.comparingDouble(it -> term(Ascii.toUpperCase(letter), it));
          };
      order = order.thenComparing(key.startsWith("-") ? own.reversed() : own);
    }
    return order.thenComparingLong(it -> it.job().id());
  }
}
