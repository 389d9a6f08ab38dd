package org.slurmtwin.simulator.workload.store;

import java.util.HashMap;
import java.util.Map;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.TimeLimit;

/** Makes equal requests one object, since the engine caches by identity. It forgets when full. */
public final class RequestInterner {
  private static final int CAPACITY = 1 << 14;

  private final Map<JobRequest, JobRequest> requests = new HashMap<>();
  private final Map<Resources, Resources> resources = new HashMap<>();
  private final Map<Integer, Resources> byTasks = new HashMap<>();

  public Job share(Job job) {
    return job.withRequest(share(job.request()));
  }

  public JobRequest share(JobRequest request) {
    JobRequest shared = requests.get(request);
    if (shared == null) {
      shared = withSharedResources(request);
      remember(requests, shared, shared);
    }
    return shared;
  }

  JobRequest withSharedResources(JobRequest request) {
    Resources shared = resources.get(request.resources());
    if (shared == null) {
      remember(resources, request.resources(), request.resources());
      return request;
    }
    return request.withResources(shared);
  }

  /** Returns a new request with shared resources, without the start-up cost of hashing records. */
  JobRequest ofTasks(int tasks, long limit) {
    JobRequest request = JobRequest.ofTasks(tasks, new TimeLimit(limit));
    Resources shared = byTasks.get(tasks);
    if (shared == null) {
      remember(byTasks, tasks, request.resources());
      return request;
    }
    return request.withResources(shared);
  }

  /** Returns an interner that knows the same resources. */
  RequestInterner copy() {
    var copy = new RequestInterner();
    copy.resources.putAll(resources);
    copy.byTasks.putAll(byTasks);
    return copy;
  }

  public static <K, V> void remember(Map<K, V> cache, K key, V value) {
    if (cache.size() >= CAPACITY) {
      cache.clear();
    }
    cache.put(key, value);
  }
}
