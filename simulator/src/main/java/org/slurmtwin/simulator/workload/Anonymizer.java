package org.slurmtwin.simulator.workload;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slurmtwin.commands.values.Dependencies;
import org.slurmtwin.commands.values.Dependencies.Condition;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.simulator.workload.read.WorkloadNotes;
import org.slurmtwin.simulator.workload.store.RequestInterner;

/** Replaces the names that tell who ran what. */
final class Anonymizer implements DerivedWorkload.Step {
  private static final List<NameKind> HIDDEN =
      List.of(NameKind.USER, NameKind.ACCOUNT, NameKind.RESERVATION, NameKind.LICENSE);

  private final Set<String> referenced;
  private final Map<String, String> jobNames = new HashMap<>();
  private final Map<String, Map<String, String>> aliases = new HashMap<>();
  private final RequestInterner interner = new RequestInterner();
  private long count;

  private Anonymizer(Set<String> referenced) {
    this.referenced = referenced;
  }

  static Workload workload(Workload source) {
    WorkloadNotes notes = DerivedWorkload.notesOf(source);
    notes.assumptions.removeIf(
        note -> note.startsWith("skipped ")); // they may quote names from the file
    Set<String> referenced = new HashSet<>();
    if (!source.referencedNames().isEmpty()) {
      var trial = new Anonymizer(source.referencedNames());
      source.forEach(
          job -> referenced.addAll(WorkloadNotes.namesIn(trial.apply(job, notes).request())));
    }
    return DerivedWorkload.of(
        notes,
        referenced,
        pass ->
            DerivedWorkload.through(source.open(), new Anonymizer(source.referencedNames()), pass));
  }

  @Override
  public Job apply(Job job, WorkloadNotes notes) {
    Job hidden =
        job.withRequest(job.request().mapComponents(this::withoutJobNames)).withName(newName(job));
    if (referenced.contains(job.name())) {
      jobNames.put(job.name(), hidden.name());
    }
    for (NameKind kind : HIDDEN) {
      if (!kind.namesIn(hidden).isEmpty()) {
        hidden = kind.renamed(hidden, name -> alias(kind.key(), name));
      }
    }
    return interner.share(hidden);
  }

  /** A recorded component keeps its {@code +1}, by which it finds the rest of its job. */
  private String newName(Job job) {
    int plus = job.history() == null ? -1 : job.name().lastIndexOf('+');
    String offset = plus < 0 ? "" : job.name().substring(plus);
    return plus >= 0 && offset.matches("\\+\\d+")
        ? alias("het", job.name().substring(0, plus)) + offset
        : "j" + ++count;
  }

  private JobRequest withoutJobNames(JobRequest given) {
    JobRequest request = given;
    if (request.options().has("dependency")) {
      Dependencies list = Dependencies.parse(request.options().text("dependency", ""));
      request =
          request.withOption(
              "dependency",
              new Dependencies(list.anyOf(), list.conditions().stream().map(this::renamed).toList())
                  .toString());
    }
    if (request.options().has("job-name")) {
      request =
          request.withOption("job-name", alias("name", request.options().text("job-name", "")));
    }
    return request;
  }

  private Condition renamed(Condition old) {
    return old.byName()
        ? new Condition(
            old.kind(),
            jobNames.getOrDefault(old.job(), "unknown"),
            true,
            old.task(),
            old.delayMinutes())
        : old;
  }

  private String alias(String kind, String name) {
    Map<String, String> known = aliases.computeIfAbsent(kind, key -> new HashMap<>());
    return known.computeIfAbsent(name, key -> kind + (known.size() + 1));
  }
}
