package org.slurmtwin.simulator.workload.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.TimeLimit;

/**
 * Any jobs, packed into rows. The first requests and words that turn up are kept in tables and
 * their rows hold an index; later ones are spelt out in their rows, which bounds the memory.
 */
public final class PackedJobs {
  private static final int TABLE_SIZE = 1 << 14;
  private static final int SPELT_OUT = -1;

  /** The row has an index into {@link #withoutLimits}, and a time limit. */
  private static final int OWN_LIMIT = -2;

  // What follows a row's exit code.
  private static final int NO_HISTORY = 0;
  private static final int WITHOUT_USAGE = 1;
  private static final int WITH_USAGE = 2;

  private record OwnLimit(int index, long seconds) {}

  private final SortedRows rows;
  private final ByteRow row = new ByteRow(new byte[256]);
  private final RequestInterner interner = new RequestInterner();
  private final List<JobRequest> requests = new ArrayList<>();
  private final Map<JobRequest, Integer> requestIndexes = new HashMap<>();
  // Requests mostly differ in their time limits, so these take over once the first table is full.
  private final List<JobRequest> withoutLimits = new ArrayList<>();
  private final Map<JobRequest, Integer> indexesWithoutLimits = new HashMap<>();

  private final IdentityHashMap<JobRequest, Object> recent = new IdentityHashMap<>();
  private final List<String> words = new ArrayList<>();
  private final Map<String, Integer> wordIndexes = new HashMap<>();

  public PackedJobs() {
    this(SortedRows.DEFAULT_MEMORY);
  }

  PackedJobs(int memory) {
    rows = new SortedRows(memory);
  }

  public void add(Job job) {
    row.position = 0;
    row.put(job.name());
    row.put(job.runtime());
    putWord(job.user());
    putRequest(job.request());
    row.put(job.exitCode());
    Job.History history = job.history();
    row.put(history == null ? NO_HISTORY : history.usage().isKnown() ? WITH_USAGE : WITHOUT_USAGE);
    if (history != null) {
      row.put(history.eligible() - job.submit());
      row.put(history.start() - job.submit());
      row.put(history.end() - job.submit());
      putWord(history.state());
      row.put(history.nodeList());
      if (history.usage().isKnown()) {
        row.put(history.usage().cpuSeconds());
        row.put(history.usage().memoryMb());
      }
    }
    rows.add(job.submit(), 0, row);
  }

  /** Ends the adding and returns the number of jobs. */
  public long finish() {
    rows.finish();
    recent.clear();
    return rows.size();
  }

  private void putWord(String word) {
    int index = wordIndexes.getOrDefault(word, SPELT_OUT);
    if (index == SPELT_OUT && words.size() < TABLE_SIZE) {
      index = words.size();
      words.add(word);
      wordIndexes.put(word, index);
    }
    row.put(index);
    if (index == SPELT_OUT) {
      row.put(word);
    }
  }

  private void putRequest(JobRequest request) {
    Object packed = recent.get(request);
    if (packed == null) {
      packed = pack(request);
      RequestInterner.remember(recent, request, packed);
    }
    if (packed instanceof Integer index) {
      row.put(index);
    } else if (packed instanceof OwnLimit own) {
      row.put(OWN_LIMIT);
      row.put(own.index);
      row.put(own.seconds);
    } else {
      row.put(SPELT_OUT);
      row.put(packed.toString());
    }
  }

  private Object pack(JobRequest request) {
    Integer index = indexIn(requests, requestIndexes, request);
    if (index != null) {
      return index;
    }
    TimeLimit limit = request.timeLimit();
    index =
        limit == null
            ? null
            : indexIn(withoutLimits, indexesWithoutLimits, withLimit(request, null));
    return limit != null && index != null
        ? new OwnLimit(index, limit.seconds())
        : String.join(",", request.notModelled()) + " " + Sbatch.format(request);
  }

  /** Null if the table is full, and lacks the request. */
  private @Nullable Integer indexIn(
      List<JobRequest> table, Map<JobRequest, Integer> indexes, JobRequest request) {
    Integer index = indexes.get(request);
    if (index != null || table.size() == TABLE_SIZE) {
      return index;
    }
    JobRequest shared = interner.withSharedResources(request);
    indexes.put(shared, table.size());
    table.add(shared);
    return table.size() - 1;
  }

  private static JobRequest withLimit(JobRequest request, @Nullable TimeLimit limit) {
    return new JobRequest(
        request.resources(),
        request.partitions(),
        limit,
        request.options(),
        request.notModelled(),
        request.laterComponents());
  }

  /** Begins a new pass. */
  public JobCursor open() {
    return new Pass();
  }

  private final class Pass implements JobCursor {
    private final SortedRows.Cursor cursor = rows.new Cursor();
    private final RequestInterner overflow = interner.copy();
    private final Map<String, JobRequest> parsed = new HashMap<>();

    @Override
    public @Nullable Job next() {
      ByteRow packed = cursor.next();
      if (packed == null) {
        return null;
      }
      long submit = cursor.time();
      return new Job(
          packed.text(),
          submit,
          packed.number(),
          word(packed),
          request(packed),
          (int) packed.number(),
          history(packed, submit));
    }

    private Job.@Nullable History history(ByteRow packed, long submit) {
      long form = packed.number();
      return form == NO_HISTORY
          ? null
          : new Job.History(
              submit + packed.number(),
              submit + packed.number(),
              submit + packed.number(),
              word(packed),
              packed.text(),
              form == WITH_USAGE
                  ? new Job.Usage(packed.number(), packed.number())
                  : Job.Usage.UNKNOWN);
    }

    private String word(ByteRow packed) {
      int index = (int) packed.number();
      return index == SPELT_OUT ? packed.text() : words.get(index);
    }

    private JobRequest request(ByteRow packed) {
      int index = (int) packed.number();
      if (index == OWN_LIMIT) {
        return withLimit(withoutLimits.get((int) packed.number()), new TimeLimit(packed.number()));
      } else if (index != SPELT_OUT) {
        return requests.get(index);
      }
      String text = packed.text();
      JobRequest request = parsed.get(text);
      if (request == null) {
        int space = text.indexOf(' ');
        List<String> notModelled =
            space == 0 ? List.of() : List.of(text.substring(0, space).split(",", -1));
        request =
            overflow.withSharedResources(
                Sbatch.parse(text.substring(space)).withNotModelled(notModelled));
        RequestInterner.remember(parsed, text, request);
      }
      return request;
    }
  }
}
