package org.slurmtwin.emulator.rest;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.ListMultimap;
import java.util.List;
import java.util.Set;
import org.slurmtwin.emulator.format.JobSelector;
import org.slurmtwin.emulator.json.Envelope;
import org.slurmtwin.io.Tree;

/**
 * A request that has been let in.
 *
 * @param version the last part of the API's, such as 44 for v0.0.44
 * @param name the job, node or other thing that the path names; empty for none
 * @param envelope takes the answer's warnings
 */
record Request(
    int version, String name, ListMultimap<String, String> query, Tree body, Envelope envelope) {

  /** A parameter's values, which may be given apart or joined by commas. */
  List<String> values(String parameter) {
    return Splitter.on(',').omitEmptyStrings().splitToList(String.join(",", query.get(parameter)));
  }

  /** Whether the value is among the parameter's, or the parameter is not given. */
  boolean allows(String parameter, String value) {
    List<String> values = values(parameter);
    return values.isEmpty() || values.contains(value);
  }

  /** Whether the path names that one, or names none. */
  boolean names(String candidate) {
    return name.isEmpty() || name.equals(candidate);
  }

  /** A parameter with no value is set too. */
  boolean isSet(String parameter) {
    return query.get(parameter).stream()
        .anyMatch(value -> !Set.of("false", "no", "0").contains(Ascii.toLowerCase(value)));
  }

  static JobSelector selector(String id) {
    return JobSelector.parse(id)
        .orElseThrow(
            () ->
                new RestError(
                    "Rejecting request. Failure parsing parameters",
                    RestError.BAD_QUERY,
                    "op_handler_job"));
  }

  void warnOfUnknown(String field, String parent) {
    envelope.addWarning("Ignoring unknown field \"" + field + "\"", parent + field + "/");
  }
}
