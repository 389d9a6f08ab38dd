package org.slurmtwin.emulator.rest;

import static org.slurmtwin.io.JsonWriter.object;

import java.util.List;
import org.slurmtwin.emulator.json.Envelope;
import org.slurmtwin.io.JsonWriter;

/** An HTTP answer. */
record Reply(int status, String contentType, String body) {
  static Reply text(int status, String body) {
    return new Reply(status, "text/plain", body);
  }

  static Reply json(int status, Object document) {
    return new Reply(status, "application/json", JsonWriter.compact(document));
  }

  /** It has no {@code meta}, which would tell a stranger of the cluster and its user. */
  static Reply badToken() {
    String error = RestError.BAD_TOKEN;
    Object entry = Envelope.error("The token is refused", RestError.numberOf(error), error, "");
    return json(511, object("errors", List.of(entry), "warnings", List.of()));
  }
}
