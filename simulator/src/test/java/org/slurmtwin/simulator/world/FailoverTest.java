package org.slurmtwin.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.WorldEvent;

class FailoverTest {
  private static final String PAIR = Play.FIXED + "SlurmctldHost=ctl2\nNodeName=n[1-2]\n";
  private static final String DBD = "AccountingStorageType=accounting_storage/slurmdbd\n";
  private static final String DYNAMIC = Play.FIXED + "MaxNodeCount=3\nNodeName=n1 State=DOWN\n";

  @TempDir Path folder;

  private static List<String> inCharge(Play play) {
    return play.all(Event.ControllerChanged.class).stream()
        .filter(Event.ControllerChanged::inCharge)
        .map(change -> change.host() + "@" + change.time())
        .toList();
  }

  @Test
  void storageOutageRefusesJobsAndDelaysTheTakeover() throws IOException {
    String yaml = "events: [{at: 100, do: crash storage, for: 20m}, {at: 300, do: crash ctl}]";
    Play play = Play.of(folder, PAIR, yaml, "before,10,150,", "during,200,60,", "after,2000,60,");

    assertThat(play.last("during").reason())
        .endsWith("I/O error writing script/environment to file");
    assertThat(inCharge(play)).containsExactly("ctl@0", "ctl2@1330");
    assertThat(play.all(Event.JobRolledBack.class))
        .extracting(Event.JobRolledBack::name)
        .containsExactly("before");
    assertThat(play.count("storage_outage_s")).isEqualTo(1200);
    assertThat(play.count("jobs_refused_by_storage")).isEqualTo(1);
  }

  @Test
  void primaryCannotStartWithoutItsStorage() throws IOException {
    String yaml =
        "events: [{at: 100, do: crash ctl, for: 1m}, {at: 110, do: crash storage, for: 10m}]";
    assertThat(inCharge(Play.of(folder, PAIR, yaml, "a,10,1000,")))
        .containsExactly("ctl@0", "ctl@710");
  }

  @Test
  void hungPrimaryIsReplacedOnlyOnceItIsKilled() throws IOException {
    String yaml = "events: [{at: 100, do: hang ctl}, {at: 1h, do: crash ctl}]";
    Play play = Play.of(folder, PAIR, yaml, "a,10,200,", "b,500,60,");
    assertThat(inCharge(play)).containsExactly("ctl@0", "ctl2@3730");
    assertThat(play.last("b").reason()).contains("Socket timed out");
    assertThat(play.last("a").end()).isGreaterThanOrEqualTo(3730);
  }

  @Test
  void healingRecreatesAfterThreeFailedProbes() throws IOException {
    String yaml =
        "ha: {healing: {recreate: 4m}}\nuntil: 1h\nevents: [{at: 1000, do: crash ctl}, {at: 2000, do: crash storage}]";
    Play play = Play.of(folder, Play.FIXED + "NodeName=n1\n", yaml, "a,10,60,");
    assertThat(play.all(WorldEvent.Healed.class))
        .containsExactly(
            new WorldEvent.Healed(1090, "ctl"), new WorldEvent.Healed(2050, "storage"));
    assertThat(inCharge(play)).containsExactly("ctl@0", "ctl@1330");
    assertThat(play.count("storage_outage_s")).isEqualTo(290);
  }

  @ParameterizedTest
  @CsvSource({"true,3m,1", "true,30s,0", "false,3m,0"})
  void databaseOutageGetsASoundPrimaryRecreated(boolean checks, String outage, int healed)
      throws IOException {
    String yaml =
        "ha: {healing: {recreate: 4m, checks_accounting: "
            + checks
            + "}}\nuntil: 1h\nevents: [{at: 1000, do: crash database, for: "
            + outage
            + "}]";
    assertThat(Play.of(folder, PAIR + DBD, yaml, "a,10,60,").all(WorldEvent.Healed.class))
        .hasSize(healed);
  }

  @Test
  void recordsQueueWhileSlurmdbdIsDownAndDieWithTheController() throws IOException {
    String outage = "until: 1h\nevents:\n- {at: 5, do: crash slurmdbd, for: 20m}\n";
    Play queued = Play.of(folder, PAIR + DBD, outage, "a,10,60,--array=1-3");
    Play lost =
        Play.of(folder, PAIR + DBD, outage + "- {at: 10m, do: crash ctl}", "a,10,60,--array=1-3");

    assertThat(queued.summary().completed()).isEqualTo(3);
    assertThat(List.of(queued.count("max_dbd_queue"), queued.count("dbd_records_lost")))
        .containsExactly(12L, 0L);
    assertThat(lost.count("dbd_records_lost")).isEqualTo(12);
  }

  @Test
  void fullQueueDropsRecordsOrStopsTheController() throws IOException {
    String conf = Play.FIXED + DBD + "NodeName=n1 CPUs=1000\nMaxDBDMsgs=10000\n";
    String yaml = "until: 3h\nevents: [{at: 5, do: crash slurmdbd}]";
    String[] jobs = {"a,10,5,--array=1-1000", "b,10,5,--array=1-1000", "c,10,5,--array=1-600"};
    assertThat(Play.of(folder, conf, yaml, jobs).count("dbd_records_lost")).isEqualTo(400);
    assertThat(
            Play.of(folder, conf + "SlurmctldParameters=max_dbd_msg_action=exit\n", yaml, jobs)
                .count("controller_outages"))
        .isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"external,false", "primary,true"})
  void backupSlurmdbdNeedsADatabase(String database, boolean out) throws IOException {
    String conf = PAIR + DBD + "AccountingStorageHost=ctl\nAccountingStorageBackupHost=ctl2\n";
    Play play =
        Play.of(
            folder,
            conf,
            "ha: {database: " + database + "}\nevents: [{at: 100, do: crash ctl}]",
            "a,10,600,");
    assertThat(play.summary().figures().containsKey("accounting_outage_s")).isEqualTo(out);
  }

  @Test
  void jobCannotReportItsEndWhileKeysDiffer() throws IOException {
    String yaml =
        """
        events:
          - {at: 50, do: set-key slurm ctl}
          - {at: 200, do: "set-key slurm ALL,login"}
        """;
    Play play =
        Play.of(
            folder,
            Play.FIXED + "NodeName=n1\n",
            yaml,
            "running,10,60,",
            "refused,100,60,",
            "later,300,60,");
    assertThat(play.last("running").end()).isBetween(200L, 215L);
    assertThat(play.last("refused").reason()).endsWith("Protocol authentication error");
    assertThat(play.last("later").state()).isEqualTo(JobState.COMPLETED);
  }

  @Test
  void nodeWithNoKeyNeverRegisters() throws IOException {
    Play play =
        Play.of(
            folder, Play.cloudOf("n[1-2]"), "events: [{at: 0, do: set-key none n1}]", "a,10,60,");
    assertThat(play.states("n1")).endsWith("down+cloud+powered_down");
    assertThat(play.last("a").share().nodes()).hasToString("n2");
  }

  @ParameterizedTest
  @CsvSource({
    "22.05,'',false",
    "22.05,cloud_reg_addrs,false",
    "23.02,cloud_reg_addrs,true",
    "24.11,'',true",
    "26.05,'',true"
  })
  void podReturnsAtANewAddress(String release, String option, boolean followed) throws IOException {
    String yaml =
        "slurm: '"
            + release
            + "'\n"
            + """
            until: 1h
            events:
              - {at: 5, do: "slurmd -Z -N pod --conf 'CPUs=4'"}
              - {at: 200, do: crash pod}
              - {at: 210, do: "slurmd -Z -N pod --conf 'CPUs=4'"}
            """;
    String conf = DYNAMIC + (option.isEmpty() ? "" : "SlurmctldParameters=" + option + "\n");
    Play play = Play.of(folder, conf, yaml, "first,10,60,-n4", "second,300,60,-n4");
    assertThat(play.last("first").state()).isEqualTo(JobState.COMPLETED);
    assertThat(play.last("second").state() == JobState.COMPLETED).isEqualTo(followed);
  }

  @Test
  void fullNodeTableIsAWarning() throws IOException {
    Play play =
        Play.of(folder, DYNAMIC, "events: [{at: 5, do: \"slurmd -Z -N pod[1-3]\"}]", "a,10,60,");
    assertThat(play.summary().warnings())
        .singleElement()
        .asString()
        .contains("pod3", "MaxNodeCount");
  }

  @Test
  void hostTakesTheSameFutureNodeAgain() throws IOException {
    String conf =
        Play.FIXED + "NodeName=f[1-2] State=FUTURE\nNodeName=g1 Features=gpu State=FUTURE\n";
    String yaml =
        "events: [{at: 5, do: slurmd -Fgpu}, {at: 6, do: slurmd -F -N host}, {at: 99, do: slurmd -F -N host}]";
    Play play = Play.of(folder, conf, yaml, "a,10,60,-N2");
    assertThat(play.last("a").share().nodes()).hasToString("f1,g1");
    assertThat(play.states("f2")).containsExactly("future");
  }

  @Test
  void aSubmissionFailsIfTheStartingControllerThatHoldsItDies() throws IOException {
    String conf = Play.FIXED + "SlurmctldHost=ctl2\nSlurmctldTimeout=30\nNodeName=n1\n";
    String yaml = "events: [{at: 0, do: crash ctl, for: 162}, {at: 190, do: crash ctl, for: 1}]";
    assertThat(Play.of(folder, conf, yaml, "a,185,1,").last("a").state())
        .isEqualTo(JobState.REJECTED);
  }
}
