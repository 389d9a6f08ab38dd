package org.slurmtwin.emulator.rest;

import com.google.common.collect.ImmutableMap;
import java.util.Map;
import org.slurmtwin.emulator.json.Envelope;

/** Ends a request with an entry in {@code errors}. The message is the entry's description. */
final class RestError extends RuntimeException {
  private static final long serialVersionUID = 1;

  static final String BAD_QUERY = "Query empty or not RFC7320 compliant";
  static final String BAD_TOKEN = "Protocol authentication error";
  static final String NO_DATABASE = "Unable to connect to database";
  static final String UNKNOWN_JOB = "Invalid job id specified";
  static final String JOB_ENDED = "Job/step already completing or completed";
  static final String NO_ENVIRONMENT = "Environment is missing in job";
  static final String NO_DIRECTORY =
      "Job cannot be submitted without the current working directory specified.";
  private static final String NOT_SUPPORTED = "Requested operation not supported on this system";

  /** Slurm's number for each error, by the start of its text. */
  private static final ImmutableMap<String, Integer> NUMBERS =
      ImmutableMap.<String, Integer>builder()
          .put(BAD_TOKEN, 1007)
          .put("Unable to contact slurm controller", 1800)
          .put("Invalid partition name", 2000)
          .put("No partition specified", 2001)
          .put("Access/permission denied", 2002)
          .put("User's group not permitted", 2003)
          .put("Requested nodes not in this partition", 2004)
          .put("More processors requested", 2005)
          .put("Node count specification invalid", 2006)
          .put("MaxJobCount limit reached", 2007)
          .put("Requested node configuration", 2014)
          .put("Requested partition configuration", 2015)
          .put(UNKNOWN_JOB, 2017)
          .put("Invalid node name", 2018)
          .put(JOB_ENDED, 2021)
          .put("Slurm backup controller in standby", 2027)
          .put("Invalid feature specification", 2029)
          .put(NOT_SUPPORTED, 2036)
          .put("Job dependency problem", 2038)
          .put("Memory required by task", 2044)
          .put("Invalid account or account/partition", 2045)
          .put("Invalid license specification", 2048)
          .put("Job violates accounting/QOS policy", 2050)
          .put("Requested time limit is invalid", 2051)
          .put("Access denied to requested reservation", 2052)
          .put("Requested reservation is invalid", 2053)
          .put(NO_DIRECTORY, 2063)
          .put("Invalid qos specification", 2066)
          .put("Required partition not available", 2070)
          .put("Invalid generic resource", 2072)
          .put("Job is no longer pending", 2073)
          .put("Invalid job array specification", 2081)
          .put("Job has already finished", 2084)
          .put(NO_ENVIRONMENT, 2127)
          .put("Socket timed out", 5004)
          .put(NO_DATABASE, 7000)
          .put(BAD_QUERY, 9000)
          .buildOrThrow();

  private static final int UNSPECIFIED = -1;

  private final String error;
  private final String source;

  /** {@code error} is Slurm's text for the error, and {@code source} where it arose. */
  RestError(String description, String error, String source) {
    super(description, null, false, false);
    this.error = error;
    this.source = source;
  }

  /** For what real slurmrestd takes and the emulator does not. */
  static RestError unsupported(String what) {
    return new RestError(what + " is not supported by slurmtwin emulate", NOT_SUPPORTED, "");
  }

  /** Finds Slurm's error in what a command printed. Any other complaint is of a bad value. */
  static RestError ofCommand(String description, String printed, String source) {
    String line =
        printed
            .strip()
            .lines()
            .reduce("", (before, last) -> last)
            .replaceFirst(" for job \\S+$", "");
    return NUMBERS.keySet().stream()
        .filter(line::contains)
        .findFirst()
        .map(known -> new RestError(description, line.substring(line.indexOf(known)), source))
        .orElseGet(() -> new RestError(description + ": " + printed.strip(), BAD_QUERY, source));
  }

  static int numberOf(String error) {
    return NUMBERS.entrySet().stream()
        .filter(known -> error.startsWith(known.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(UNSPECIFIED);
  }

  int httpStatus() {
    return switch (numberOf(error)) {
      case 2017 -> 404;
      case UNSPECIFIED -> 500;
      case 1800, 2027, 7000 -> 502;
      case 5004 -> 504;
      case 1007 -> 511;
      default -> 422;
    };
  }

  void addTo(Envelope envelope) {
    envelope.addError(String.valueOf(getMessage()), numberOf(error), error, source);
  }
}
