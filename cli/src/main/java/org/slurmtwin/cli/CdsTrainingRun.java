package org.slurmtwin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;

/** Runs the common commands once, so that the launcher can archive the classes that they load. */
final class CdsTrainingRun {
  private static final String TRACE =
      "; MaxProcs: 4\n1 0 0 60 4 -1 -1 4 600 -1 1 1 1 -1 1 1 -1 -1\n2 5 55 60 2 -1 -1 2 600 -1 1 1 1 -1 1 1 -1 -1\n";

  private static final String SMALL_CONF =
      """
      ClusterName=c
      SlurmctldHost=c
      SelectTypeParameters=CR_Core
      PriorityType=priority/basic
      NodeName=n1 CPUs=2
      PartitionName=p Nodes=n1 Default=YES
      """;

  /** With true starts, and a job that reaches its limit. */
  private static final String JOBS =
      "submit,runtime,options,true_start\n0,900,-n2 -t1,0\n1,9,-n2,4000\n";

  private static final String ACCOUNTS =
      """
      sacctmgr add qos q MaxWall=9
      sacctmgr add account a
      sacctmgr add user $USER account=a
      sacctmgr modify account a set qos=normal,q
      """;
  private static final String SLURM_COMMANDS =
      "sbatch -o /dev/null --wrap true; srun true; squeue; sinfo; scontrol show job; sacct; scancel 1";

  private CdsTrainingRun() {}

  /** Takes the folder of the cloud-burst example, and one to write in. */
  public static void main(String[] args) throws IOException {
    String conf = args[0] + "/slurm.conf";
    String out = args[1];
    Path trace = Files.createDirectories(Path.of(out)).resolve("trace.swf.gz");
    try (var gzip = new GZIPOutputStream(Files.newOutputStream(trace))) {
      gzip.write(TRACE.getBytes(UTF_8));
    }
    System.setProperty("slurmtwin.launcher", Long.toString(ProcessHandle.current().pid()));
    run("simulate", args[0] + "/scenario.yaml", "-o", out);
    run("simulate", "--conf", conf, "--jobs", trace.toString(), "-o", out);
    run("simulate", "--scheduler", "easy", "--jobs", trace.toString(), "-o", out);
    run("simulate", args[0] + "/../what-if/scenario.yaml", "-o", out); // GPUs and prices
    run(
        "generate",
        "--parallelcluster",
        args[0] + "/../clouds/aws/cluster.yaml",
        "--dry-run",
        "-o",
        out + "/etc");
    run("simulate", args[0] + "/../on-premises/scenario.yaml", "-o", out); // accounts and history
    Path small = Files.writeString(Path.of(out, "slurm.conf"), SMALL_CONF);
    Path jobs = Files.writeString(Path.of(out, "jobs.csv"), JOBS);
    run("simulate", "--conf", small.toString(), "--jobs", jobs.toString(), "-o", out + "/small");
    run("check", conf);
    run("check", args[0] + "/../placement/slurm.conf");
    run("show", "nodes", "--conf", conf);
    run("place", "--conf", conf);
    Path accounts = Files.writeString(Path.of(out, "accounts.sh"), ACCOUNTS);
    run("emulate", "--conf", conf, "--", "true");
    run("emulate", "--accounts", accounts.toString(), "--", "sh", "-c", SLURM_COMMANDS);
  }

  private static void run(String... args) {
    var nowhere = new PrintWriter(Writer.nullWriter());
    Main.run(InputStream.nullInputStream(), nowhere, nowhere, args);
  }
}
