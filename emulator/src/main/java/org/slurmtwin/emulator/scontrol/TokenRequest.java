package org.slurmtwin.emulator.scontrol;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import java.util.List;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.cluster.Tokens;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.format.Options;

/** {@code scontrol token}. */
final class TokenRequest {
  private static final long USUAL_LIFESPAN = 1800;
  private static final String FAILED = "scontrol: error: slurm_fetch_token: error with request: ";

  private TokenRequest() {}

  static void print(EmulatedCluster cluster, Call call, List<String> words) {
    long lifespan = USUAL_LIFESPAN;
    for (String word : words) {
      String value = word.substring(word.indexOf('=') + 1);
      switch (Ascii.toLowerCase(word.substring(0, word.indexOf('=') + 1))) {
        case "lifespan=" -> lifespan = lifespan(call, value);
        case "username=" -> {
          if (!value.equals(cluster.user().name())) {
            throw new CommandFailure(1, FAILED + "Invalid user id");
          }
        }
        default -> throw new CommandFailure(1, "Invalid option: `" + word + "`");
      }
    }
    Options.requireController(cluster, 1, FAILED);
    call.println("SLURM_JWT=" + cluster.tokens().issue(lifespan));
  }

  private static long lifespan(Call call, String text) {
    if (text.matches("(?i)infinite|unlimited")) {
      return Tokens.LONGEST_LIFESPAN;
    }
    Integer seconds = Ints.tryParse(text);
    if (seconds == null || seconds <= 0) {
      throw call.failure(1, "Invalid numeric value \"" + text + "\" for lifespan.");
    }
    return seconds;
  }
}
