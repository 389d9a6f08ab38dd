package org.slurmtwin.simulator.explain;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.backfill.BackfillPreview;
import org.slurmtwin.simulator.controller.config.BackfillParameters;
import org.slurmtwin.simulator.controller.diagnosis.Overtaking;
import org.slurmtwin.simulator.controller.diagnosis.WaitLook;
import org.slurmtwin.simulator.event.WaitCause;
import org.slurmtwin.simulator.explain.Explanation.Finding;
import org.slurmtwin.simulator.tally.CauseWords;
import org.slurmtwin.simulator.tally.Figures;

/** Adds up the looks at a waiting job, and puts them into words. */
final class WaitFindings {
  private static final int MOST_NAMED = 4;
  private static final int LONGEST_HOSTLIST = 120;
  private static final String PLANNED = "it had nodes reserved, which no job behind it could delay";

  /** Who had one resource of the job's nodes. */
  private record Holders(String resource, WaitCause lack, Parts users, Parts jobs) {
    void add(WaitLook.Holder holder, double amount) {
      users.add(holder.user(), amount);
      jobs.add(holder.job(), amount);
    }
  }

  private final Parts causes = new Parts();
  private final Parts nodeStates = new Parts();
  private final Parts limits = new Parts();
  private final Parts plans = new Parts();
  private final Holders ofCpus = new Holders("CPUs", WaitCause.CPUS, new Parts(), new Parts());
  private final Holders ofMemory =
      new Holders("memory", WaitCause.MEMORY, new Parts(), new Parts());
  private final Holders ofGpus = new Holders("GPUs", WaitCause.GPUS, new Parts(), new Parts());
  private final Parts overtakings = new Parts();
  private final Map<String, Overtaking> examples = new HashMap<>();
  private @Nullable WaitLook first;
  private int mostAhead;
  private int looks;

  /** The look stands for so many seconds. */
  void add(WaitLook look, double seconds) {
    first = first == null ? look : first;
    looks++;
    mostAhead = Math.max(mostAhead, look.ahead());
    causes.add(CauseWords.awaited(look.cause()), seconds);
    look.nodesByCause()
        .forEach((cause, count) -> nodeStates.add(nodeState(cause), count * seconds));
    limits.add(look.limit(), look.limit().isEmpty() ? 0 : seconds);
    plans.add(plan(look.backfill(), look.parameters()), seconds);
    for (WaitLook.Holder holder : look.holders()) {
      ofCpus.add(holder, holder.cpus() * seconds);
      ofMemory.add(holder, holder.memoryMb() * seconds);
      ofGpus.add(holder, holder.gpus() * seconds);
    }
  }

  void add(Overtaking other) {
    overtakings.add(other.why(), 1);
    examples.putIfAbsent(other.why(), other);
  }

  private static String nodeState(WaitCause cause) {
    return switch (cause) {
      case GPUS -> "had too few GPUs free";
      case CPUS -> "had too few CPUs free";
      case MEMORY -> "had too little memory free";
      case RESERVATION -> "had room, but were reserved";
      case NODES_DOWN -> "were out of service";
      case PRIORITY, TOPOLOGY, LIMIT -> "had room";
    };
  }

  private static String plan(BackfillPreview.Outcome outcome, BackfillParameters set) {
    return switch (outcome) {
      case PLANNED -> PLANNED;
      case OFF -> "backfill is switched off";
      case HELD -> "backfill skipped it, as a limit held it";
      case BEYOND_DEPTH -> "backfill stopped before it, at bf_max_job_test=" + set.maxJobTest();
      case PLAN_FULL ->
          "backfill stopped before it, at bf_node_space_size="
              + set.maxSlots()
              + (set.maxSlots() == set.maxJobTest() ? ", which by default is bf_max_job_test" : "");
      case CAPPED -> "backfill skipped it, at " + caps(set);
      case MAY_NOT_RESERVE ->
          "it was not allowed to reserve nodes (bf_min_age_reserve, bf_min_prio_reserve, bf_job_part_count_reserve or its QOS)";
      case TOO_FEW_NODES -> "backfill skipped it, as too few of its nodes were in service";
      case BEYOND_WINDOW ->
          "backfill found no start within bf_window="
              + set.window() / 60
              + " ("
              + Figures.span((double) set.window())
              + ")";
    };
  }

  private static String caps(BackfillParameters set) {
    return Stream.of(
            "bf_max_job_user=" + set.maxJobUser(),
            "bf_max_job_user_part=" + set.maxJobUserPart(),
            "bf_max_job_assoc=" + set.maxJobAssoc(),
            "bf_max_job_part=" + set.maxJobPart())
        .filter(cap -> !cap.endsWith("=0"))
        .collect(Collectors.joining(" or "));
  }

  List<Finding> tell() {
    if (first == null) {
      return List.of();
    }
    List<Finding> findings = new ArrayList<>();
    findings.add(new Finding("Why it waited", answer()));
    findings.add(
        new Finding("What it waited for, at " + looks + " moments in the queue", causes.lines()));
    if (!limits.isEmpty()) {
      findings.add(new Finding("The limits that held it", limits.lines()));
    }
    findings.add(new Finding("The nodes that could run it", nodes(first)));
    findings.add(new Finding("The jobs that went ahead", ahead(first)));
    findings.add(new Finding("Backfill", plans.lines()));
    return findings;
  }

  private List<String> answer() {
    String cause = causes.largest(1).get(0);
    List<String> answer = new ArrayList<>();
    answer.add(
        "For "
            + causes.percent(cause)
            + " of its "
            + Figures.span(causes.whole())
            + " in the queue, it waited for "
            + cause
            + ".");
    if (cause.equals(CauseWords.awaited(WaitCause.LIMIT))) {
      answer.add("That was " + limits.largest(1).get(0) + ".");
      return answer;
    }
    String plan = plans.largest(1).get(0);
    if (!plan.equals(PLANNED)) {
      answer.add(
          "For "
              + plans.percent(plan)
              + " of the time no nodes were reserved for it: "
              + plan
              + ".");
    }
    if (overtakings.isEmpty()) {
      answer.add("No job went ahead of it: those on its nodes were there first.");
    } else {
      String why = overtakings.largest(1).get(0);
      answer.add(
          count(overtakings.whole(), "job")
              + " started on its nodes meanwhile, "
              + overtakings.percent(why)
              + " of them through "
              + why
              + ".");
    }
    return answer;
  }

  private List<String> nodes(WaitLook look) {
    List<String> lines = new ArrayList<>();
    lines.add(
        count(look.nodes().size(), "node")
            + ": "
            + Ascii.truncate(look.nodes().toString(), LONGEST_HOSTLIST, "..."));
    lines.add("It needs " + look.needs() + ". On average:");
    lines.addAll(nodeStates.lines());
    Stream.of(ofCpus, ofMemory, ofGpus)
        .filter(held -> !held.users.isEmpty())
        .max(Comparator.comparingDouble(held -> nodeStates.amount(nodeState(held.lack))))
        .ifPresent(
            held -> {
              lines.add(
                  "Users who held their " + held.resource + ": " + held.users.inline(MOST_NAMED));
              lines.add("Jobs that held most: " + held.jobs.inline(MOST_NAMED));
            });
    return lines;
  }

  private List<String> ahead(WaitLook look) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "Before it in the queue for its nodes: "
            + look.ahead()
            + " at first, and "
            + mostAhead
            + " at most.");
    lines.add(
        "Started on its nodes while it waited: "
            + Math.round(overtakings.whole())
            + (overtakings.isEmpty() ? "." : ", through"));
    for (String why : overtakings.largest(Integer.MAX_VALUE)) {
      Overtaking example = requireNonNull(examples.get(why));
      lines.add(
          Strings.padStart(Long.toString(Math.round(overtakings.amount(why))), 6, ' ')
              + "  "
              + why
              + " (first "
              + example.job()
              + " of "
              + example.user()
              + (example.detail().isEmpty() ? "" : ": " + example.detail())
              + ")");
    }
    return lines;
  }

  private static String count(double count, String noun) {
    return Math.round(count) + " " + noun + (count == 1 ? "" : "s");
  }
}
