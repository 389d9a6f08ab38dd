package org.slurmtwin.simulator.cost;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.io.CsvWriter;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;

/** The files under cost/: azslurm's three, with its columns, and the bill by VM, hour and payer. */
final class CostTables {
  private static final String FOLDER = "cost";
  static final String PRICE = "sku_name,region,spot,meter,meterid,metercat,rate,currency";
  static final DateTimeFormatter SACCT_TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private enum Table {
    JOBS(
        "jobid,user,account,cluster,partition,ncpus,nnodes,submit,start,end,elapsedraw,state,"
            + PRICE
            + ",cost"),
    PARTITION("nodearray,core_hours,cost," + PRICE),
    PARTITION_HOURLY("start,end,nodearray,core_hours,cost," + PRICE),
    BY_JOB("name,start,end,running,lost_work,cost"),
    BY_USER("user,running,lost_work,cost"),
    BY_PARTITION("partition,running,lost_work,cost"),
    BY_HOUR("start," + Parts.COLUMNS + ",cost"),
    BY_VM("node,array,size,created,gone," + Parts.COLUMNS + ",cost");

    final String header;

    Table(String header) {
      this.header = header;
    }

    Path in(Path resultFolder) {
      return resultFolder.resolve(FOLDER).resolve(Ascii.toLowerCase(name()) + ".csv");
    }
  }

  private final Map<Table, CsvWriter> writers = new EnumMap<>(Table.class);
  private final Instant start;
  private final String currency;
  private final Money running = new Money();
  private final Money lost = new Money();
  private final List<Money> vmColumns = columns();
  private final Map<String, long[]> byUser = new HashMap<>();
  private final Map<String, long[]> byPartition = new HashMap<>();

  /**
   * The date of each hour, less its minutes. Formatting one takes longer than the rest of a row.
   */
  private final Map<Long, String> hourPrefixes = new HashMap<>();

  CostTables(AtomicFiles files, Path folder, Instant start, String currency, boolean eachVm)
      throws IOException {
    this.start = start;
    this.currency = currency;
    for (Table table : Table.values()) {
      if (eachVm || table != Table.BY_VM) {
        writers.put(table, new CsvWriter(files.open(table.in(folder)), table.header));
      }
    }
  }

  static void removeStale(Path folder, boolean billed, boolean eachVm) throws IOException {
    if (Files.exists(
        Table.BY_HOUR.in(folder))) { // else the folder is not ours, and may be azslurm's
      for (Table table : Table.values()) {
        if (!billed || (table == Table.BY_VM && !eachVm)) {
          AtomicFiles.removeStale(table.in(folder));
        }
      }
    }
  }

  void job(Run run, Tariff tariff, @Nullable JobRun row, String cluster, long now) {
    Event.JobStarted started = run.started;
    Job job = started.job();
    long[] amounts = {running.round(run.running), lost.round(run.lost)};
    CsvWriter out = writer(Table.JOBS).number(run.id).text(job.user());
    out.text(job.request().option("account").orElse("")).text(cluster).text(started.partition());
    out.number(run.allocation.totalCpus()).number(run.allocation.size());
    out.text(date(row == null ? job.submit() : row.submit())).text(date(started.time()));
    out.text(row != null && row.end() == JobRun.NEVER ? "Unknown" : date(now));
    out.number(now - started.time()).text(row == null ? "" : row.state().name());
    money(price(out, tariff), amounts[0] + amounts[1]).endRow();
    endWithSum(
        writer(Table.BY_JOB).text(started.name()).number(started.time()).number(now), amounts);
    add(amounts, byUser.computeIfAbsent(job.user(), user -> new long[2]));
    add(amounts, byPartition.computeIfAbsent(started.partition(), partition -> new long[2]));
  }

  private static void add(long[] amounts, long[] sums) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += amounts[i];
    }
  }

  void vm(Lease lease) {
    CsvWriter out = writers.get(Table.BY_VM);
    if (out != null) {
      out.text(lease.node).text(lease.tariff.array).text(lease.tariff.offer.name());
      endWithSum(
          out.number(lease.created).number(lease.since),
          rounded(vmColumns, part -> lease.amounts[part]));
    }
  }

  void finish(Collection<Tariff> tariffs, List<Hours> parts, long end) {
    int hours = (int) ((end + Money.HOUR - 1) / Money.HOUR);
    new TreeMap<>(byUser)
        .forEach((user, sums) -> endWithSum(writer(Table.BY_USER).text(user), sums));
    new TreeMap<>(byPartition)
        .forEach((name, sums) -> endWithSum(writer(Table.BY_PARTITION).text(name), sums));
    List<long[]> sums = parts.stream().map(part -> part.sums(hours)).toList();
    List<Money> columns = columns();
    long bill = 0;
    for (int hour = 0; hour < hours; hour++) {
      int row = hour;
      bill +=
          endWithSum(
              writer(Table.BY_HOUR).number(hour * Money.HOUR),
              rounded(columns, part -> sums.get(part)[row]));
    }
    writeArrays(
        tariffs.stream().filter(tariff -> tariff.priced && tariff.seconds > 0).toList(),
        hours,
        bill);
    writers.values().forEach(CsvWriter::flush);
  }

  /**
   * The bill is the sum of its rounded parts; the last row takes the few millionths that this
   * makes.
   */
  private void writeArrays(List<Tariff> tariffs, int hours, long bill) {
    var column = new Money();
    long secondsLeft = tariffs.stream().mapToLong(tariff -> tariff.seconds).sum();
    long moneyLeft = bill;
    for (Tariff tariff : tariffs) {
      long[] seconds = tariff.use.sums(hours);
      long total = 0;
      for (int hour = 0; hour < hours; hour++) {
        if (seconds[hour] > 0) {
          secondsLeft -= seconds[hour];
          long cost = secondsLeft == 0 ? moneyLeft : column.round(seconds[hour] * tariff.rate);
          moneyLeft -= cost;
          total += cost;
          CsvWriter out = writer(Table.PARTITION_HOURLY).text(date(hour * Money.HOUR));
          usage(out.text(date((hour + 1) * Money.HOUR)), tariff, seconds[hour], cost);
        }
      }
      usage(writer(Table.PARTITION), tariff, tariff.seconds, total);
    }
  }

  private void usage(CsvWriter out, Tariff tariff, long seconds, long cost) {
    long coreHours = Math.round(1e6 * seconds * tariff.offer.size().vcpus() / Money.HOUR);
    price(money(money(out.text(tariff.array), coreHours), cost), tariff).endRow();
  }

  private CsvWriter price(CsvWriter out, Tariff tariff) {
    out.text(tariff.offer.size().name())
        .text(tariff.region)
        .text(tariff.offer.spot() ? "True" : "False");
    return money(out.text("").text("").text("Virtual Machines"), tariff.rate).text(currency);
  }

  private static long endWithSum(CsvWriter out, long[] millionths) {
    long sum = 0;
    for (long amount : millionths) {
      money(out, amount);
      sum += amount;
    }
    money(out, sum).endRow();
    return sum;
  }

  private static CsvWriter money(CsvWriter out, long millionths) {
    return out.fixed(millionths, 6);
  }

  private static long[] rounded(List<Money> columns, IntToLongFunction amounts) {
    long[] millionths = Parts.noAmounts();
    Arrays.setAll(millionths, part -> columns.get(part).round(amounts.applyAsLong(part)));
    return millionths;
  }

  private static List<Money> columns() {
    return Stream.generate(Money::new).limit(Parts.ALL.size()).toList();
  }

  private String date(long second) {
    long time = start.getEpochSecond() + second;
    int rest = Math.floorMod(time, 3600);
    String hour = hourPrefixes.computeIfAbsent(time - rest, CostTables::hourPrefix);
    return hour + rest / 600 + rest / 60 % 10 + ':' + rest % 60 / 10 + rest % 10;
  }

  private static String hourPrefix(long time) {
    String date = SACCT_TIME.format(Instant.ofEpochSecond(time));
    return date.substring(0, date.length() - "00:00".length());
  }

  private CsvWriter writer(Table table) {
    return requireNonNull(writers.get(table));
  }
}
