package org.slurmtwin.commands.sacct;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.primitives.Longs;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.slurmtwin.commands.text.Faults;
import org.slurmtwin.commands.text.Lines;
import org.slurmtwin.commands.values.ArraySpec;
import org.slurmtwin.io.TextFiles;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.Origin;

/** Reads {@code sacct --json} of any release, a job at a time, as the columns of a text export. */
final class JsonExport {
  private static final long UNSET = 4_294_967_294L;
  private static final int LONGEST_MASK = ArraySpec.LARGEST_INDEX / 4 + 32;
  private static final String PEAK_MEMORY = "peak_memory";
  private static final List<Column> COLUMNS = List.of(Column.values());

  private JsonExport() {}

  static Header header() {
    return new Header(
        Arrays.stream(Column.values())
            .map(column -> column.title().toLowerCase(Locale.ROOT))
            .toList());
  }

  static void read(Lines lines, Row row, JobRows jobs, Faults faults) {
    boolean found = false;
    try (JsonParser parser = new ObjectMapper().createParser(lines.rest())) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.START_ARRAY
            && (parser.currentName() == null || parser.currentName().equals("jobs"))) {
          found = true;
          while (parser.nextToken() != JsonToken.END_ARRAY) {
            int line = parser.currentLocation().getLineNr();
            JsonNode job = withStepsSummed(parser);
            if (job.has("submit_time") && !job.has("time")) {
              throw lines.refusal(
                  "this is the queue, from squeue or scontrol, not a history",
                  "export it with sacct --json");
            }
            faults.attempt(
                Origin.ofLine(lines.file(), line, ""),
                () -> {
                  row.fields.set(COLUMNS.stream().map(column -> value(job, column)).toList());
                  jobs.accept(line);
                });
          }
        } else if (token.isStructStart() && parser.currentName() != null) {
          parser.skipChildren();
        }
      }
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation() == null ? JsonLocation.NA : e.getLocation();
      throw new InputException(
          Diagnostic.fatal(
              "bad-json",
              new Origin(lines.file(), at.getLineNr(), at.getColumnNr(), 1, ""),
              "this is not valid JSON: " + e.getOriginalMessage(),
              "export it again with sacct --json"));
    } catch (IOException e) {
      throw TextFiles.unreadable(lines.file(), e);
    }
    if (!found) {
      throw lines.refusal("this JSON has no list called jobs", "export it with sacct --json");
    }
  }

  /** The steps of one job may outweigh the heap, so only their peak memory is kept. */
  private static JsonNode withStepsSummed(JsonParser parser) throws IOException {
    ObjectNode job = JsonNodeFactory.instance.objectNode();
    if (!parser.isExpectedStartObjectToken()) {
      parser.skipChildren();
      return job;
    }
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      if (key.equals("steps") && parser.isExpectedStartArrayToken()) {
        job.put(PEAK_MEMORY, peakMemory(parser) + "M");
      } else {
        job.set(key, parser.readValueAsTree());
      }
    }
    return job;
  }

  private static long peakMemory(JsonParser steps) throws IOException {
    var memory = new PeakMemory();
    while (steps.nextToken() != JsonToken.END_ARRAY) {
      JsonNode step = steps.readValueAsTree();
      // The JSON files what a step read or held under "requested".
      for (JsonNode most : step.at("/tres/requested/max")) {
        if (text(most.path("type")).equals("mem")) {
          memory.addStep(
              Math.max(0, most.path("count").asLong()),
              Math.max(1, step.at("/tasks/count").asLong()),
              step.at("/nodes/count").asLong(),
              time(step.at("/time/start")),
              time(step.at("/time/end")));
        }
      }
    }
    return memory.megabytes();
  }

  private static long time(JsonNode node) {
    return requireNonNullElse(Longs.tryParse(number(node)), Job.History.NEVER);
  }

  private static String value(JsonNode job, Column column) {
    return switch (column) {
      case JOB_ID -> id(job);
      case USER ->
          text(job.path("user")).isEmpty()
              ? text(job.at("/association/user"))
              : text(job.path("user"));
      case CLUSTER, PARTITION, ACCOUNT, QOS, CONSTRAINTS, LICENSES, EXCLUSIVE, SUBMIT_LINE ->
          text(job.path(column.name().toLowerCase(Locale.ROOT)));
      case STATE -> state(job.at("/state/current"));
      case EXIT_CODE -> exitCode(job.path("exit_code"));
      case SUBMIT -> number(job.at("/time/submission"));
      case ELIGIBLE -> number(job.at("/time/eligible"));
      case START -> number(job.at("/time/start"));
      case END -> number(job.at("/time/end"));
      case ELAPSED_RAW -> number(job.at("/time/elapsed"));
      case TOTAL_CPU -> number(job.at("/time/total/seconds"));
      case MAX_RSS -> text(job.path(PEAK_MEMORY));
      case NODE_LIST -> text(job.path("nodes"));
      case RESERVATION -> text(job.at("/reservation/name"));
      case TIME_LIMIT_RAW -> limit(job.at("/time/limit"));
      case NODES -> number(job.path("allocation_nodes"));
      case REQ_CPUS -> number(job.at("/required/CPUs"));
      case REQ_MEM -> memory(job);
      case REQ_TRES -> tres(job.at("/tres/requested"));
      case ALLOC_TRES -> tres(job.at("/tres/allocated"));
      case SEGMENT_SIZE -> number(job.path("segment_size"));
      default -> "";
    };
  }

  private static String text(JsonNode node) {
    return node.isTextual() ? node.asText() : "";
  }

  /** Numbers are plain up to 22.05, and often {set, infinite, number} later. */
  private static String number(JsonNode node) {
    JsonNode value = node.path("set").asBoolean() ? node.path("number") : node;
    return value.isNumber() && value.asLong() >= 0 && value.asLong() < UNSET ? value.asText() : "";
  }

  private static String id(JsonNode job) {
    String array = number(job.at("/array/job_id"));
    String het = number(job.at("/het/job_id"));
    if (!array.isEmpty() && !array.equals("0")) {
      String tasks = text(job.at("/array/task"));
      return array
          + "_"
          + (tasks.isEmpty()
              ? number(job.at("/array/task_id"))
              : "[" + indexes(tasks) + throttle(job) + "]");
    }
    return het.isEmpty() || het.equals("0")
        ? number(job.path("job_id"))
        : het + "+" + number(job.at("/het/job_offset"));
  }

  private static String throttle(JsonNode job) {
    String most = number(job.at("/array/limits/max/running/tasks"));
    return most.isEmpty() || most.equals("0") || text(job.at("/array/task")).contains("%")
        ? ""
        : "%" + most;
  }

  /** The waiting tasks of an array come as a hexadecimal mask. */
  private static String indexes(String tasks) {
    if (!tasks.startsWith("0x")) {
      return tasks;
    }
    checkArgument(
        tasks.length() <= LONGEST_MASK && tasks.matches("0x\\p{XDigit}++"),
        "the array's tasks are no mask of indexes up to %s; export it again with sacct --json",
        ArraySpec.LARGEST_INDEX);
    // BigInteger takes quadratic time over digits.
    var mask =
        new BigInteger(
            1, HexFormat.of().parseHex("0".repeat(tasks.length() % 2) + tasks.substring(2)));
    var ranges = new StringJoiner(",");
    for (int first = 0, last = 0; first < mask.bitLength(); first = ++last) {
      if (mask.testBit(first)) {
        while (mask.testBit(last + 1)) {
          last++;
        }
        ranges.add(first == last ? Integer.toString(first) : first + "-" + last);
      }
    }
    return ranges.toString();
  }

  private static String state(JsonNode state) {
    for (JsonNode word : state) {
      if (word.asText().equals("REQUEUED") || word.asText().equals("RESIZING")) {
        return word.asText();
      }
    }
    return text(state.isArray() ? state.path(0) : state);
  }

  private static String exitCode(JsonNode exit) {
    String code = number(exit.path("return_code"));
    String signal =
        number(exit.at(exit.at("/signal/id").isMissingNode() ? "/signal/signal_id" : "/signal/id"));
    return (code.isEmpty() ? "0" : code) + ":" + (signal.isEmpty() ? "0" : signal);
  }

  private static String limit(JsonNode limit) {
    boolean unlimited =
        limit.path("infinite").asBoolean() || limit.asLong() == UNSET + 1 || limit.asLong() == -1;
    return unlimited ? "UNLIMITED" : number(limit);
  }

  /** A text export has only the TRES total, so that is used if it is there: both give one job. */
  private static String memory(JsonNode job) {
    if (tres(job.at("/tres/requested")).contains("mem=")) {
      return "";
    }
    JsonNode required = job.path("required");
    String perCpu = number(required.path("memory_per_cpu"));
    String perNode = number(required.path("memory_per_node"));
    if (!perCpu.isEmpty() && !perCpu.equals("0")) {
      return perCpu + "Mc";
    }
    return perNode.isEmpty() || perNode.equals("0") ? "" : perNode + "Mn";
  }

  private static String tres(JsonNode list) {
    var all = new StringJoiner(",");
    for (JsonNode each : list) {
      String name = text(each.path("name"));
      if (each.path("count").asLong() > 0) {
        all.add(
            text(each.path("type"))
                + (name.isEmpty() ? "" : "/" + name)
                + "="
                + each.path("count").asLong());
      }
    }
    return all.toString();
  }
}
