package org.slurmtwin.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.slurmtwin.commands.output.EndedJob;
import org.slurmtwin.commands.output.JobDetail;
import org.slurmtwin.commands.output.JobTables;
import org.slurmtwin.commands.output.ReservationStatus;
import org.slurmtwin.commands.output.SchedulerStatistics;
import org.slurmtwin.commands.output.ScontrolOutput;
import org.slurmtwin.commands.status.ControllerStatus;
import org.slurmtwin.commands.status.NodeState;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.commands.status.QueuedJob;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.source.ClusterSource;
import org.slurmtwin.live.source.internal.ClusterDetails;
import org.slurmtwin.live.source.internal.Programs;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.simulator.workload.Workload;

/**
 * Parses made-up output of scontrol and squeue for each question. Reasons and ended jobs change
 * each time.
 */
final class LargeCluster implements ClusterSource, ClusterDetails {
  private static final String NODE =
      """
      NodeName=n%1$05d Arch=x86_64 CoresPerSocket=32
         CPUAlloc=%2$d CPUEfctv=64 CPUTot=64 CPULoad=41.44
         AvailableFeatures=x86,ib
         ActiveFeatures=x86,ib
         Gres=gpu:a100:4(S:0-1)
         GresDrain=N/A
         GresUsed=gpu:a100:3(IDX:0-2)
         NodeAddr=n%1$05d NodeHostName=n%1$05d Version=26.05.5
         OS=Linux 6.1.0 #1 SMP PREEMPT_DYNAMIC Tue Jan  1 00:00:00 UTC 1980
         RealMemory=256000 AllocMem=128000 FreeMem=120710 Sockets=2 Boards=1
         State=%3$s ThreadsPerCore=1 TmpDisk=0 Weight=1 Owner=N/A MCS_label=N/A
         Partitions=all,p%4$d
         BootTime=1798184546 SlurmdStartTime=1798186290
         LastBusyTime=1798186301 ResumeAfterTime=None SuspendTime=INFINITE
         CfgTRES=cpu=64,mem=250G,billing=64,gres/gpu=4
         AllocTRES=cpu=%2$d,mem=125G,gres/gpu=3
         CurrentWatts=0 AveWatts=0
      %5$s
      """;

  private final byte[] nodes;
  private final byte[] queue;
  private final AtomicLong questions = new AtomicLong();

  LargeCluster(int nodeCount, int jobCount) {
    var random = new SplittableRandom(1);
    List<String> states = List.of("IDLE", "MIXED", "ALLOCATED");
    nodes =
        IntStream.range(0, nodeCount)
            .mapToObj(
                node ->
                    node % 50 == 0
                        ? String.format(
                            Locale.ROOT,
                            NODE,
                            node,
                            0,
                            "IDLE+DRAIN",
                            node / 1000,
                            "   Reason=ticket " + node + " [root@1798186290]\n")
                        : String.format(
                            Locale.ROOT,
                            NODE,
                            node,
                            random.nextInt(65),
                            states.get(random.nextInt(3)),
                            node / 1000,
                            ""))
            .collect(joining())
            .getBytes(UTF_8);
    queue =
        IntStream.range(0, jobCount)
            .mapToObj(
                job ->
                    (5_000_000 + job)
                        + (job % 100 == 1 ? "_[1-50]" : "")
                        + "|user"
                        + random.nextInt(2000)
                        + "|p"
                        + random.nextInt(10)
                        + (job % 4 == 0 ? "|RUNNING|" : "|PENDING|")
                        + (1_798_000_000 + job)
                        + (job % 4 == 0 ? "|None\n" : "|Priority\n"))
            .collect(joining("", "JOBID|USER|PARTITION|STATE|SUBMIT_TIME|REASON\n", ""))
            .getBytes(UTF_8);
  }

  private static <T> T parse(byte[] output, Programs.LineParser<T> parser) throws SourceException {
    try {
      return Programs.lines(parser).parse(new ByteArrayInputStream(output));
    } catch (IOException e) {
      throw new SourceException(e.toString());
    }
  }

  /** A minute passes between polls. */
  @Override
  public Instant now() {
    return Instant.ofEpochSecond(1_799_000_000 + 60 * questions.get());
  }

  @Override
  public List<ControllerStatus> controllers() {
    return List.of(new ControllerStatus("ctl", true));
  }

  @Override
  public List<NodeStatus> nodes() throws SourceException {
    List<NodeStatus> all = parse(nodes, ScontrolOutput::nodes);
    all.add(
        new NodeStatus(
            "new" + questions.incrementAndGet(),
            "",
            NodeState.parse("DOWN"),
            "at " + now(),
            List.of("all"),
            List.of(),
            1,
            0,
            1,
            0,
            0,
            0,
            ""));
    return all;
  }

  @Override
  public List<QueuedJob> queue() throws SourceException {
    return parse(queue, JobTables::queue);
  }

  @Override
  public List<EndedJob> endedSince(Instant time) {
    long now = now().getEpochSecond();
    return IntStream.range(0, 500)
        .mapToObj(
            job ->
                new EndedJob(
                    now + "_" + job, "p" + job % 10, "COMPLETED", "0:0", now - 900, now - 600, now))
        .toList();
  }

  @Override
  public SchedulerStatistics statistics() {
    return new SchedulerStatistics(1, 0, 0, 1, 1, 1, 1);
  }

  @Override
  public List<JobDetail> jobs() {
    throw new UnsupportedOperationException();
  }

  @Override
  public ClusterDetails details() {
    return this;
  }

  @Override
  public SortedMap<String, String> partitionStates() {
    return new TreeMap<>(Map.of("all", "UP"));
  }

  @Override
  public String release() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Optional<Path> slurmConf() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Optional<Set<String>> exclusiveJobs() {
    throw new UnsupportedOperationException();
  }

  @Override
  public List<ReservationStatus> reservations() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Accounts accounts(String cluster, Path scratch) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Workload history(Instant since, Path scratch) {
    throw new UnsupportedOperationException();
  }
}
