package org.slurmtwin.simulator.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;

/**
 * Gives each job a name of its own, since events and results know a job by its name. A second job
 * named {@code train} becomes {@code train#2}, and keeps {@code train} as its {@code --job-name}.
 */
public final class JobLabels {
  private static final Pattern NAMED_JOB = Pattern.compile("\\{([^{}]+)}");

  private final Predicate<String> reserved;

  /** For each label given out, the last number that a namesake got. */
  private final Map<String, Integer> given = new HashMap<>();

  /** {@code reserved} tells the names that jobs from elsewhere have. */
  public JobLabels(Predicate<String> reserved) {
    this.reserved = reserved;
  }

  /** Returns the job itself if its name is free. */
  public Job label(Job job) {
    String name = job.name();
    String label = name;
    int number = given.getOrDefault(name, 1);
    while (given.containsKey(label) || reserved.test(label)) {
      label = name + "#" + ++number;
    }
    given.put(label, 1);
    given.put(name, number);
    if (label.equals(name)) {
      return job;
    }
    return job.withName(label)
        .withRequest(
            job.request()
                .mapComponents(
                    part ->
                        part.options().has("job-name") ? part : part.withOption("job-name", name)));
  }

  /**
   * Labels a whole workload. There, {@code {name}} in a dependency means the latest job of that
   * name, so it follows that job to its label.
   */
  public static List<Job> ofAll(List<Job> jobs) {
    Set<String> names = jobs.stream().map(Job::name).collect(Collectors.toSet());
    if (names.size() == jobs.size()) {
      return jobs;
    }
    Map<String, String> latest = new HashMap<>();
    var labels = new JobLabels(label -> false);
    List<Job> labelled = new ArrayList<>();
    for (Job job : jobs.stream().sorted(Comparator.comparingLong(Job::submit)).toList()) {
      Job one =
          labels.label(
              job.withRequest(job.request().mapComponents(part -> following(latest, part))));
      latest.put(job.name(), one.name());
      labelled.add(one);
    }
    return labelled;
  }

  private static JobRequest following(Map<String, String> latest, JobRequest request) {
    return request
        .option("dependency")
        .map(
            text ->
                NAMED_JOB
                    .matcher(text)
                    .replaceAll(
                        found ->
                            Matcher.quoteReplacement(
                                "{" + latest.getOrDefault(found.group(1), found.group(1)) + "}")))
        .map(text -> request.withOption("dependency", text))
        .orElse(request);
  }
}
