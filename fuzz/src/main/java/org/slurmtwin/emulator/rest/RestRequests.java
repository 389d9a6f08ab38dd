package org.slurmtwin.emulator.rest;

import java.net.URI;
import java.util.Optional;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.control.CallLog;
import org.slurmtwin.emulator.job.JobRunner;
import org.slurmtwin.emulator.submit.SbatchCommand;

/** Lets the fuzzer reach the REST API with no server, and so with no host that could run a job. */
public final class RestRequests {
  private RestRequests() {}

  public static void answer(EmulatedCluster cluster, String method, URI uri, String body) {
    var runner = new JobRunner(cluster);
    var sbatch = new SbatchCommand(cluster, runner, Optional::empty);
    new RestApi(cluster, runner, sbatch, new CallLog()).answer(method, uri, body);
  }
}
