package org.slurmtwin.simulator.cost;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.io.CsvWriter;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.CloudNode;
import org.slurmtwin.simulator.Scenario;

/**
 * What recorded jobs cost, in the tables of {@code azslurm cost}. A job pays for the share of its
 * nodes' CPUs that it held, at each node's own price, for the time that lies within the period.
 */
public final class HistoryCost {
  /** The columns of jobs.csv that can be asked for, which are also the default. */
  public static final List<String> FIELDS =
      List.of(
          "jobid",
          "user",
          "account",
          "cluster",
          "partition",
          "ncpus",
          "nnodes",
          "submit",
          "start",
          "end",
          "elapsedraw",
          "state");

  /** What was billed, and the jobs in the period that could not be, by cause. */
  public record Total(
      long jobs, BigDecimal cost, String currency, SortedMap<String, Long> skipped) {}

  /** The jobs' use of one array's VMs of one size: VM-seconds by the hour of the period. */
  private record Use(CloudNode sample, SortedMap<Long, Double> secondsByHour) {}

  private final Scenario scenario;
  private final Map<String, CloudNode> machines = new HashMap<>();
  private final Map<String, Integer> cpus = new HashMap<>();
  private final SortedMap<String, Use> uses = new TreeMap<>();
  private final SortedMap<String, Long> skipped = new TreeMap<>();
  private final long from;
  private final long to;
  private long jobs;
  private double cost;
  private String currency = "";

  private HistoryCost(CloudCluster described, Scenario scenario, Instant start, Instant end) {
    this.scenario = scenario;
    described.nodes().forEach(node -> machines.put(node.name(), node));
    scenario
        .cluster()
        .nodes()
        .forEach(node -> cpus.put(node.name(), node.spec().geometry().cpus()));
    from = start.getEpochSecond() - scenario.start().getEpochSecond();
    to = end.getEpochSecond() - scenario.start().getEpochSecond();
  }

  /**
   * Writes jobs.csv, partition.csv and partition_hourly.csv for the period from {@code start} until
   * just before {@code end}.
   *
   * @param scenario the described cluster, with a sacct export as its workload
   * @param fields some of {@link #FIELDS}
   */
  public static Total write(
      CloudCluster described,
      Scenario scenario,
      Instant start,
      Instant end,
      List<String> fields,
      Path folder)
      throws IOException {
    checkArgument(
        FIELDS.containsAll(fields) && !fields.isEmpty(), "the fields must be among %s", FIELDS);
    var bill = new HistoryCost(described, scenario, start, end);
    try (var files = new AtomicFiles()) {
      var rows =
          new CsvWriter(
              files.open(folder.resolve("jobs.csv")),
              String.join(",", fields) + "," + CostTables.PRICE + ",cost");
      scenario.workload().forEach(job -> bill.charge(job, fields, rows));
      rows.flush();
      String usage = "nodearray,core_hours,cost," + CostTables.PRICE;
      bill.writeUse(
          new CsvWriter(files.open(folder.resolve("partition.csv")), usage),
          new CsvWriter(files.open(folder.resolve("partition_hourly.csv")), "start,end," + usage));
      files.commit();
    }
    return new Total(
        bill.jobs,
        decimal(bill.cost),
        bill.currency,
        Collections.unmodifiableSortedMap(bill.skipped));
  }

  private void charge(Job job, List<String> fields, CsvWriter rows) {
    Job.History history = job.history();
    if (history == null) {
      skipped.merge("no start time is recorded", 1L, Long::sum);
      return;
    }
    if (!history.started() || history.start() >= to || history.start() + job.runtime() <= from) {
      return;
    }
    List<String> names = Hostlist.parse(history.nodeList()).names();
    List<CloudNode> nodes =
        names.stream()
            .filter(cpus::containsKey)
            .map(machines::get)
            .filter(Objects::nonNull)
            .toList();
    String problem =
        names.isEmpty()
            ? "no nodes are recorded"
            : nodes.size() < names.size()
                ? "a node is not in the cluster's description"
                : nodes.stream().anyMatch(node -> node.hourlyPrice().isEmpty())
                    ? "a VM size has no price; give one with --catalog"
                    : null;
    if (problem != null) {
      skipped.merge(problem, 1L, Long::sum);
      return;
    }
    // Both counts are Slurm's, so the share is right whether its CPUs are cores or threads.
    long all = names.stream().mapToLong(name -> cpus.getOrDefault(name, 0)).sum();
    Resources asked = job.request().resources();
    long held =
        asked.exclusive() == Resources.Exclusive.NODE ? all : Math.min(all, asked.cpusAsked());
    double own = 0;
    for (CloudNode node : nodes) {
      own +=
          use(
              node,
              Math.max(from, history.start()),
              Math.min(to, history.start() + job.runtime()),
              (double) held / all);
    }
    jobs++;
    cost += own;
    fields.forEach(field -> rows.text(value(field, job, history, held, names.size())));
    price(rows, nodes.get(0)).text(decimal(own).toPlainString()).endRow();
  }

  /** Notes a share of a VM for a span, and returns what it costs. */
  private double use(CloudNode node, long begin, long end, double share) {
    Use use =
        uses.computeIfAbsent(
            node.array().name() + " " + node.size().name(), key -> new Use(node, new TreeMap<>()));
    for (long hour = (begin - from) / Money.HOUR; from + hour * Money.HOUR < end; hour++) {
      long seconds =
          Math.min(end, from + (hour + 1) * Money.HOUR) - Math.max(begin, from + hour * Money.HOUR);
      use.secondsByHour.merge(hour, share * seconds, Double::sum);
    }
    return node.hourlyPrice().orElseThrow() * share * (end - begin) / Money.HOUR;
  }

  private String value(String field, Job job, Job.History history, long held, int nodes) {
    return switch (field) {
      case "jobid" -> job.name();
      case "user" -> job.user();
      case "account" -> job.request().option("account").orElse("");
      case "cluster" -> scenario.cluster().name();
      case "partition" -> String.join(",", job.request().partitions());
      case "ncpus" -> Long.toString(held);
      case "nnodes" -> Integer.toString(nodes);
      case "submit" -> date(job.submit());
      case "start" -> date(history.start());
      case "end" -> history.end() == Job.History.NEVER ? "Unknown" : date(history.end());
      case "elapsedraw" -> Long.toString(job.runtime());
      default -> history.state();
    };
  }

  private void writeUse(CsvWriter totals, CsvWriter hourly) {
    for (Use use : uses.values()) {
      use.secondsByHour.forEach(
          (hour, seconds) ->
              usage(
                  hourly
                      .text(date(from + hour * Money.HOUR))
                      .text(date(from + (hour + 1) * Money.HOUR)),
                  use.sample,
                  seconds));
      usage(
          totals,
          use.sample,
          use.secondsByHour.values().stream().mapToDouble(Double::doubleValue).sum());
    }
    totals.flush();
    hourly.flush();
  }

  private void usage(CsvWriter out, CloudNode node, double seconds) {
    double hours = seconds / Money.HOUR;
    out.text(node.array().name()).text(decimal(hours * node.size().vcpus()).toPlainString());
    price(out.text(decimal(hours * node.hourlyPrice().orElseThrow()).toPlainString()), node)
        .endRow();
  }

  private CsvWriter price(CsvWriter out, CloudNode node) {
    currency = node.size().price().currency();
    out.text(node.size().name())
        .text(node.array().region())
        .text(node.spot() ? "True" : "False")
        .text("")
        .text("");
    return out.text("Virtual Machines")
        .text(decimal(node.hourlyPrice().orElseThrow()).toPlainString())
        .text(currency);
  }

  private String date(long second) {
    return CostTables.SACCT_TIME.format(scenario.start().plusSeconds(second));
  }

  private static BigDecimal decimal(double amount) {
    return Money.decimal(Math.round(amount * 1e6));
  }
}
