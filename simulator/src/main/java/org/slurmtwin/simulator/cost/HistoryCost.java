package org.slurmtwin.simulator.cost;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.io.CsvWriter;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.CloudNode;
import org.slurmtwin.simulator.workload.Workload;

/**
 * What recorded jobs cost, in the tables of {@code azslurm cost}. A job pays for its {@link
 * VmShares share} of each node, at each node's own price, for the time that lies within the period.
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

  /** The jobs of a sacct export, on the configuration of the described cluster. */
  public record Recorded(Cluster cluster, Workload jobs, Instant timeZero) {}

  /** What was billed, and the jobs in the period that could not be, by cause. */
  public record Total(
      long jobs, BigDecimal cost, String currency, SortedMap<String, Long> skipped) {}

  /** The jobs' use of one array's VMs of one size: VM-seconds by the hour of the period. */
  private record Use(CloudNode sample, SortedMap<Long, Double> secondsByHour) {}

  private static final class Charge {
    final long number;
    final Job job;
    final Job.History history;
    final List<String> nodes;
    double @Nullable [] shares;

    Charge(long number, Job job, Job.History history, List<String> nodes) {
      this.number = number;
      this.job = job;
      this.history = history;
      this.nodes = nodes;
    }
  }

  private final String cluster;
  private final Instant timeZero;
  private final Map<String, CloudNode> machines = new HashMap<>();
  private final VmShares shares;

  /** Shares are dealt in the order of starts, but rows are written in that of submissions. */
  private final PriorityQueue<Charge> byStart =
      new PriorityQueue<>(
          Comparator.comparingLong((Charge one) -> one.history.start())
              .thenComparingLong(one -> one.number));

  private final Deque<Charge> unwritten = new ArrayDeque<>();
  private long read;
  private final SortedMap<String, Use> uses = new TreeMap<>();
  private final SortedMap<String, Long> skipped = new TreeMap<>();
  private final long from;
  private final long to;
  private long jobs;
  private double cost;
  private String currency = "";

  private HistoryCost(CloudCluster described, Recorded recorded, Instant start, Instant end) {
    cluster = recorded.cluster.name();
    timeZero = recorded.timeZero;
    described.nodes().forEach(node -> machines.put(node.name(), node));
    shares = new VmShares(recorded.cluster);
    from = start.getEpochSecond() - timeZero.getEpochSecond();
    to = end.getEpochSecond() - timeZero.getEpochSecond();
  }

  /**
   * Writes jobs.csv, partition.csv and partition_hourly.csv for the period from {@code start} until
   * just before {@code end}.
   *
   * @param fields some of {@link #FIELDS}
   */
  public static Total write(
      CloudCluster described,
      Recorded recorded,
      Instant start,
      Instant end,
      List<String> fields,
      Path folder)
      throws IOException {
    checkArgument(
        FIELDS.containsAll(fields) && !fields.isEmpty(), "the fields must be among %s", FIELDS);
    checkArgument(start.isBefore(end), "the period must end after it starts");
    var bill = new HistoryCost(described, recorded, start, end);
    try (var files = new AtomicFiles()) {
      var rows =
          new CsvWriter(
              files.open(folder.resolve("jobs.csv")),
              String.join(",", fields) + "," + CostTables.PRICE + ",cost");
      recorded.jobs.forEach(
          job -> {
            bill.settle(job.submit(), fields, rows);
            bill.add(job);
          });
      bill.settle(Long.MAX_VALUE, fields, rows);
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

  private void add(Job job) {
    Job.History history = job.history();
    if (history == null) {
      skipped.merge("no start time is recorded", 1L, Long::sum);
      return;
    }
    if (!history.started() || history.start() >= to) {
      return;
    }
    List<String> names = Hostlist.parse(history.nodeList()).names();
    String problem =
        names.isEmpty()
            ? "no nodes are recorded"
            : !names.stream().allMatch(name -> shares.knows(name) && machines.containsKey(name))
                ? "a node is not in the cluster's description"
                : names.stream().anyMatch(name -> machine(name).hourlyPrice().isEmpty())
                    ? "a VM size has no price; give one with --catalog"
                    : null;
    // A job that ended before the period may still have decided the share of one within it.
    boolean inPeriod = history.start() + job.runtime() > from;
    if (problem == null) {
      var charge = new Charge(read++, job, history, names);
      byStart.add(charge);
      if (inPeriod) {
        unwritten.add(charge);
      }
    } else if (inPeriod) {
      skipped.merge(problem, 1L, Long::sum);
    }
  }

  /**
   * Deals with the jobs that started before a submission, as no later job can start before them.
   */
  private void settle(long submission, List<String> fields, CsvWriter rows) {
    while (!byStart.isEmpty() && byStart.element().history.start() < submission) {
      Charge next = byStart.remove();
      long start = next.history.start();
      next.shares =
          shares.take(
              next.job.request().resources(), next.nodes, start, start + next.job.runtime());
    }
    while (!unwritten.isEmpty() && unwritten.element().shares != null) {
      write(unwritten.remove(), fields, rows);
    }
  }

  private void write(Charge charge, List<String> fields, CsvWriter rows) {
    Job job = charge.job;
    long begin = Math.max(from, charge.history.start());
    long end = Math.min(to, charge.history.start() + job.runtime());
    double own = 0;
    for (int k = 0; k < charge.nodes.size(); k++) {
      own += use(machine(charge.nodes.get(k)), begin, end, requireNonNull(charge.shares)[k]);
    }
    jobs++;
    cost += own;
    long held = shares.cpus(job.request().resources(), charge.nodes);
    fields.forEach(
        field -> rows.text(value(field, job, charge.history, held, charge.nodes.size())));
    price(rows, machine(charge.nodes.get(0))).text(decimal(own).toPlainString()).endRow();
  }

  private CloudNode machine(String name) {
    return requireNonNull(machines.get(name));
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
      case "cluster" -> cluster;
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
    return CostTables.SACCT_TIME.format(timeZero.plusSeconds(second));
  }

  private static BigDecimal decimal(double amount) {
    return Money.decimal(Math.round(amount * 1e6));
  }
}
