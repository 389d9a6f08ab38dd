package org.slurmtwin.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.WorldEvent;

class BillTest {
  private static final List<String> PARTS =
      List.of("running", "idle", "booting", "shutting_down", "lost_work", "zombie", "servers");

  /** A thousandth a second, so that amounts read as seconds. */
  private static final String CLOUD = "cloud:\n  boot: 100s\n  delete: 50s\n  price: 3.6\n";

  @TempDir Path folder;

  @Test
  void oneVmsLifeIsSplitByHand() throws IOException {
    Play play = Play.of(folder, Play.cloudOf("n1"), CLOUD, "half,10,1000,-n4");
    long stopped = play.vms(WorldEvent.VmState.SHUTTING_DOWN).get(0).time();

    assertThat(stopped).isBetween(1421L, 1432L);
    assertThat(play.money("cost_booting")).isEqualByComparingTo("0.100");
    assertThat(play.money("cost_running")).isEqualByComparingTo("0.500");
    assertThat(play.money("cost_shutting_down")).isEqualByComparingTo("0.050");
    assertThat(play.money("cost")).isEqualByComparingTo(BigDecimal.valueOf(stopped + 50 - 11, 3));
    assertThat(play.summary().toString()).contains("boot time 100s", "leaves out disks, network");
  }

  @Test
  void wholeHyperthreadedNodeCostsItsPriceOnce() throws IOException {
    String conf = Play.POWER + "NodeName=n1 CPUs=8 ThreadsPerCore=2 State=CLOUD\n";
    Play play =
        Play.of(
            folder, conf, "cloud: {size: Standard_F8s_v2, region: eastus}", "a,10,3600,-n8 -A lab");
    assertThat(Files.readAllLines(play.out().resolve("cost/jobs.csv")))
        .containsExactly(
            "jobid,user,account,cluster,partition,ncpus,nnodes,submit,start,end,elapsedraw,state,sku_name,region,spot,meter,meterid,metercat,rate,currency,cost",
            "1,user,lab,test,main,8,1,2026-01-05T00:00:10,2026-01-05T00:01:00,2026-01-05T01:01:00,3600,COMPLETED,Standard_F8s_v2,eastus,False,,,Virtual Machines,0.338000,USD,0.338000");
  }

  @Test
  void jobThatTakesAllMemoryPaysForTheNode() throws IOException {
    Play play =
        Play.of(
            folder,
            Play.cloudOf("n1").replace("CR_Core", "CR_Core_Memory"),
            CLOUD,
            "a,10,1000,-n1 --mem=15000");
    assertThat(play.money("cost_running")).isEqualByComparingTo("1");
  }

  @ParameterizedTest
  @CsvSource({"'',0.880,2.000", "'checkpoint: {every: 10m}',0.280,2.000"})
  void lostWorkEndsWithTheVmAndBeginsAtTheLastCheckpoint(
      String checkpoint, String lost, String running) throws IOException {
    Play play =
        Play.of(
            folder,
            Play.cloudOf("n[1-2]"),
            CLOUD + checkpoint + "\nevents: [{at: 1000, do: crash n1}]",
            "a,10,2000,-n8");
    assertThat(play.money("cost_lost_work")).isEqualByComparingTo(lost);
    assertThat(play.money("cost_running")).isEqualByComparingTo(running);
  }

  @Test
  void serversAreBilledThroughoutAndDiscountsSpareSpot() throws IOException {
    String yaml =
        """
        until: 10h
        cloud:
          discount: 50%
          servers: {controller: {size: Standard_F8s_v2, count: 2}}
          size: Standard_D8s_v5
          spot: true
          eviction_rate: 0
        """;
    Play play = Play.of(folder, Play.cloudOf("n1"), yaml, "a,10,3600,-n8");
    assertThat(play.money("cost_servers")).isEqualByComparingTo("3.38");
    // The regular price in eastus, times the ratio of spot to regular where spot prices were taken.
    assertThat(play.money("cost_running")).isEqualByComparingTo("0.070963");
  }

  @Test
  void unknownPriceIsNamedAndNeverZero() throws IOException {
    Play play =
        Play.of(
            folder,
            Play.cloudOf("n1"),
            "cloud: {size: Standard_ND128isr_NDR_GB200_v6}",
            "a,10,3600,");
    assertThat(play.summary().figures()).doesNotContainKey("cost");
    assertThat(play.summary().toString())
        .contains("unknown", "1.1 VM-hours of cloud (Standard_ND128isr_NDR_GB200_v6)");
  }

  @Test
  void serversAloneMakeNoBillForUnpricedNodes() throws IOException {
    String yaml = "cloud: {size: hpc7a.12xlarge, servers: {head: {size: t3.large}}}";
    Play play = Play.of(folder, Play.cloudOf("n1"), yaml, "a,10,3600,");

    assertThat(play.summary().cost()).isEmpty();
  }

  @Test
  void runWithNoBillRemovesTheLastOnesTables() throws IOException {
    assertThat(
            Play.of(folder, Play.cloudOf("n1"), CLOUD, "a,10,60,").out().resolve("cost/jobs.csv"))
        .exists();
    assertThat(Play.of(folder, Play.cloudOf("n1"), "", "a,10,60,").out().resolve("cost/jobs.csv"))
        .doesNotExist();
  }

  @Property(seed = "1", tries = 60)
  void underFaultsEveryTableAddsUpAndResilientLeavesNothing(
      @ForAll @IntRange(max = 1_000_000) int seed, @ForAll @IntRange(max = 2) int policy)
      throws IOException {
    Path own = Files.createTempDirectory("bill");
    try {
      Play play = stormy(own, seed, List.of("none", "azslurm", "resilient").get(policy));
      checkSums(play);
      // A takeover can lose what Slurm knew of a VM, which is then reported and left.
      if (policy == 2 && !play.actions().contains(WorldEvent.Acted.VM_LEFT_RUNNING)) {
        assertThat(play.count("vms_at_end")).isZero();
        assertThat(play.summary().figures().get("states").toString())
            .doesNotContain("PENDING", "ING=");
      }
    } finally {
      MoreFiles.deleteRecursively(own);
    }
  }

  @Test
  void sameSeedGivesTheSameBytes() throws IOException {
    Path timeline = stormy(folder, 7, "resilient").out().resolve("timeline.csv");
    String first = Files.readString(timeline);
    assertThat(stormy(folder, 7, "resilient").summary().figures().get("vm_faults").toString())
        .contains("eviction", "boot_failure");
    assertThat(timeline).hasContent(first);
  }

  private static Play stormy(Path folder, int seed, String policy) throws IOException {
    var random = new SplittableRandom(seed);
    String[] jobs = new String[30];
    Arrays.setAll(
        jobs,
        i ->
            "j"
                + i
                + ","
                + (10 + random.nextInt(20_000))
                + ","
                + random.nextInt(2000)
                + ",-t 60 -n"
                + (1 + random.nextInt(24)));
    String yaml =
        "seed: "
            + seed
            + "\ncloud:\n  autoscaler: "
            + policy
            + "\n"
            + """
              boot: lognormal(3m, 20m)
              delete: exponential(3m)
              boot_failures: 10%
              delete_failures: 20%
              crash_rate: 1/10h
              hang_rate: 1/10h
              break_rate: 1/20h
              quotas: {region: 56}
              servers: {ctl: {size: Standard_D8s_v5}}
              arrays:
                a: {nodes: "n[3-10]", size: Standard_F8s_v2, zones: [1, 2], racks: {count: 2, size: 3}}
                b: {nodes: "n[1-2]", size: Standard_D8s_v5, spot: true, eviction_rate: 30%/h, fallback: regular}
            checkpoint: {every: 5m, restart: 20s}
            events:
              - {rate: 1/5h, do: crash ctl, for: 10m}
              - {rate: 1/9h, do: crash storage, for: 5m}
              - {rate: 1/5h, do: "stock-out a,spot", for: 20m}
              - {rate: 1/9h, do: fail-zone 1, for: 20m}
            """;
    String conf =
        Play.cloudOf("n[1-10]")
            + "SlurmctldHost=ctl2\nHealthCheckProgram=/h\nHealthCheckInterval=60\n";
    return Play.of(folder, conf, yaml, jobs);
  }

  private static void checkSums(Play play) throws IOException {
    BigDecimal bill = play.money("cost");
    assertThat(
            PARTS.stream()
                .map(part -> play.money("cost_" + part))
                .reduce(BigDecimal.ZERO, BigDecimal::add))
        .isEqualByComparingTo(bill);
    for (String table : List.of("cost/by_vm.csv", "cost/by_hour.csv")) {
      for (String part : PARTS) {
        assertThat(play.sum(table, part))
            .as(table + " " + part)
            .isEqualByComparingTo(play.money("cost_" + part));
        assertThat(play.column(table, part)).noneMatch(amount -> amount.contains("-"));
      }
    }
    for (String table : List.of("by_vm", "by_hour", "partition", "partition_hourly")) {
      assertThat(play.sum("cost/" + table + ".csv", "cost")).as(table).isEqualByComparingTo(bill);
    }
    for (String table : List.of("jobs", "by_job", "by_user", "by_partition")) {
      assertThat(play.sum("cost/" + table + ".csv", "cost"))
          .as(table)
          .isEqualByComparingTo(play.money("cost_running").add(play.money("cost_lost_work")));
    }
    // Apart from the ledger: each VM's life times its price.
    double expected = 0.384 * play.all(Event.Finished.class).get(0).time() / 3600;
    Map<String, WorldEvent.VmChanged> alive = new HashMap<>();
    for (WorldEvent.VmChanged vm : play.all(WorldEvent.VmChanged.class)) {
      WorldEvent.VmChanged before =
          vm.state() == WorldEvent.VmState.GONE
              ? alive.remove(vm.node())
              : alive.put(vm.node(), vm);
      expected += before == null ? 0 : priceSince(before, vm.time());
    }
    expected +=
        alive.values().stream()
            .mapToDouble(vm -> priceSince(vm, play.all(Event.Finished.class).get(0).time()))
            .sum();
    assertThat(bill.doubleValue()).isBetween(expected * 0.99999, expected * 1.00001);
  }

  private static double priceSince(WorldEvent.VmChanged vm, long now) {
    return vm.offer().size().price().hourly(vm.offer().spot()).orElseThrow()
        * (now - vm.time())
        / 3600;
  }
}
