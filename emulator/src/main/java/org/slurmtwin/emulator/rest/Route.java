package org.slurmtwin.emulator.rest;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * One endpoint, in every version of the API.
 *
 * @param service {@code slurm} or {@code slurmdb}
 * @param path what follows the version, as the OpenAPI document has it: {@code job/{job_id}}
 * @param parameters of the query, between spaces; {@code !} marks one that is not supported
 * @param handler returns the answer's body. It runs with the cluster locked.
 */
record Route(
    String method,
    String service,
    String path,
    String parameters,
    Function<Request, Map<String, Object>> handler) {

  /** If the path is this route's, what stands in it for the variable: empty text if it has none. */
  Optional<String> match(String given) {
    CharMatcher slash = CharMatcher.is('/');
    String trimmed = slash.trimTrailingFrom(given);
    int variable = path.indexOf('{');
    if (variable < 0) {
      return trimmed.equals(slash.trimTrailingFrom(path)) ? Optional.of("") : Optional.empty();
    }
    return trimmed.startsWith(path.substring(0, variable))
        ? Optional.of(trimmed.substring(variable)).filter(slash::matchesNoneOf)
        : Optional.empty();
  }

  Map<String, Object> answer(Request request) {
    List<String> known = Splitter.on(CharMatcher.whitespace()).splitToList(parameters);
    for (String given : request.query().keySet()) {
      // Some of Slurm's parameters have spaces in their names.
      String word = given.replace(' ', '+');
      if (known.contains("!" + word)) {
        throw RestError.unsupported("The parameter " + given);
      } else if (!known.contains(word)) {
        request.warnOfUnknown(given, "#/");
      }
    }
    return handler.apply(request);
  }
}
