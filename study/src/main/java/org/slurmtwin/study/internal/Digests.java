package org.slurmtwin.study.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.function.Function;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.simulator.workload.Workload;

/** Tells whether two machines, or two scenarios, hold the same jobs. */
public final class Digests {
  private static final int MOST_REMEMBERED = 1 << 16;

  private Digests() {}

  public static boolean sameJobs(Workload one, Workload other) {
    return one.equals(other) || (one.size() == other.size() && of(one).equals(of(other)));
  }

  /** Whether the same jobs come at the same times and run as long, whatever they ask for. */
  public static boolean sameButForRequests(Workload one, Workload other) {
    return one.size() == other.size() && of(one, request -> 0).equals(of(other, request -> 0));
  }

  public static String of(Workload workload) {
    return of(workload, request -> Sbatch.format(request).hashCode());
  }

  private static String of(Workload workload, Function<JobRequest, Integer> digest) {
    Hasher hasher = Hashing.murmur3_128().newHasher();
    var requests = new IdentityHashMap<JobRequest, Integer>();
    workload.forEach(
        job -> {
          if (requests.size() == MOST_REMEMBERED) {
            requests.clear();
          }
          hasher
              .putInt(job.name().hashCode())
              .putLong(job.submit())
              .putLong(job.runtime())
              .putInt(job.user().hashCode())
              .putInt(job.exitCode())
              .putInt(Objects.hashCode(job.history()))
              .putInt(requests.computeIfAbsent(job.request(), digest));
        });
    return hasher.hash().toString();
  }

  /** Returns 16 hex digits. */
  public static String of(String text) {
    return Hashing.sha256().hashString(text, UTF_8).toString().substring(0, 16);
  }
}
