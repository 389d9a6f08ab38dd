package org.slurmtwin.simulator.workload;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.commands.values.Licenses;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Resources.GresRequest;

/** A kind of name that a job carries, by which jobs are selected and which can be replaced. */
public enum NameKind {
  USER,
  ACCOUNT,
  PARTITION,
  QOS,
  RESERVATION,
  /** A word of the job's constraint. */
  FEATURE,
  /** A generic resource as {@code name} or {@code name:type}. */
  GRES,
  LICENSE,
  /** A node that the job asks for or excludes, or on which it is running at time 0. */
  NODE,
  /** The state in which the job really ended. */
  STATE;

  private static final Pattern FEATURE_WORD = Pattern.compile("(?<![^&|,\\[(])[^&|,\\[\\]()*]+");
  private static final Pattern LICENSE_NAME = Pattern.compile("(?<![^,;|])[^,;|:=]+");

  private final String key = name().toLowerCase(Locale.ROOT);

  /** Returns the word for this kind in rules. */
  public String key() {
    return key;
  }

  /** Returns each of the job's names of this kind once. */
  @Internal
  public List<String> namesIn(Job job) {
    JobRequest request = job.request();
    if (request.isHeterogeneous()) {
      return request.components().stream()
          .flatMap(each -> namesIn(job.withRequest(each)).stream())
          .distinct()
          .toList();
    }
    Resources asked = request.resources();
    Job.History history = job.history();
    return switch (this) {
      case USER -> List.of(job.user());
      case PARTITION -> request.partitions();
      case ACCOUNT, QOS, RESERVATION ->
          Splitter.on(',').omitEmptyStrings().splitToList(request.options().text(key(), ""));
      case FEATURE ->
          FEATURE_WORD
              .matcher(asked.constraint())
              .results()
              .map(MatchResult::group)
              .distinct()
              .toList();
      case GRES -> asked.gres().stream().map(each -> label(each.gres())).distinct().toList();
      case LICENSE ->
          request
              .option("licenses")
              .map(list -> List.copyOf(Licenses.parse(list).counts().keySet()))
              .orElse(List.of());
      case NODE -> asked.required().union(asked.excluded()).union(heldAtTimeZero(job)).names();
      case STATE ->
          history == null || history.state().isEmpty() ? List.of() : List.of(history.state());
    };
  }

  /** Returns the job with each of its names of this kind replaced. */
  @Internal
  public Job renamed(Job job, UnaryOperator<String> rename) {
    checkArgument(this != STATE, "a state cannot be renamed; it is what really happened");
    JobRequest request = job.request();
    if (request.isHeterogeneous()) {
      Job first = renamed(job.withRequest(request.components().get(0)), rename);
      return first.withRequest(
          request.mapComponents(each -> renamed(job.withRequest(each), rename).request()));
    }
    Resources asked = request.resources();
    return switch (this) {
      case USER -> job.withUser(rename.apply(job.user()));
      case PARTITION ->
          job.withRequest(
              request.withPartitions(
                  request.partitions().stream().map(rename).distinct().toList()));
      case FEATURE ->
          with(
              job, asked.toBuilder().constraint(replace(FEATURE_WORD, asked.constraint(), rename)));
      case GRES ->
          with(
              job,
              asked.toBuilder()
                  .gres(asked.gres().stream().map(each -> renamed(each, rename)).toList()));
      case LICENSE ->
          withOption(
              job,
              "licenses",
              replace(LICENSE_NAME, request.options().text("licenses", ""), rename));
      case NODE -> {
        Job moved =
            with(
                job,
                asked.toBuilder()
                    .required(renamed(asked.required(), rename))
                    .excluded(renamed(asked.excluded(), rename)));
        Job.History history = job.history();
        yield history == null
            ? moved
            : moved.withHistory(history.withNodeList(renamed(nodesOf(history), rename).toString()));
      }
      default ->
          withOption(job, key(), String.join(",", namesIn(job).stream().map(rename).toList()));
    };
  }

  private static GresRequest renamed(GresRequest request, UnaryOperator<String> rename) {
    String[] parts = rename.apply(label(request.gres())).split(":", 2);
    return new GresRequest(
        Gres.of(parts[0], parts.length > 1 ? parts[1] : "", request.gres().count()), request.per());
  }

  private static Hostlist renamed(Hostlist nodes, UnaryOperator<String> rename) {
    return nodes.isEmpty()
        ? nodes
        : Hostlist.of(nodes.names().stream().map(rename).distinct().toList());
  }

  private static Hostlist heldAtTimeZero(Job job) {
    Job.History history = job.history();
    return history != null && history.runningAtTimeZero() ? nodesOf(history) : Hostlist.EMPTY;
  }

  /** A recorded list is only a hint, so one that was cut short or mangled counts as none. */
  private static Hostlist nodesOf(Job.History history) {
    try {
      return Hostlist.parse(history.nodeList());
    } catch (IllegalArgumentException unreadable) {
      return Hostlist.EMPTY;
    }
  }

  private static String label(Gres gres) {
    return gres.type().isEmpty() ? gres.name() : gres.name() + ":" + gres.type();
  }

  private static String replace(Pattern names, String text, UnaryOperator<String> rename) {
    return names
        .matcher(text)
        .replaceAll(name -> Matcher.quoteReplacement(rename.apply(name.group())));
  }

  private static Job with(Job job, Resources.Builder resources) {
    return job.withRequest(job.request().withResources(resources.build()));
  }

  private static Job withOption(Job job, String name, String value) {
    return value.isEmpty() ? job : job.withRequest(job.request().withOption(name, value));
  }
}
