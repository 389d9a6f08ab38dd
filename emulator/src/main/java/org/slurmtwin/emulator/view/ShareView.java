package org.slurmtwin.emulator.view;

import static java.util.Comparator.comparing;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.graph.Traverser;
import java.util.Comparator;
import java.util.List;
import org.slurmtwin.model.accounts.Association;

/**
 * An association's row of sshare.
 *
 * @param id the association's number, from 1
 * @param depth 0 for root
 * @param rawUsage decayed billing-seconds
 */
public record ShareView(
    int id,
    Association association,
    int depth,
    double normalizedShares,
    double rawUsage,
    double normalizedUsage,
    double effectiveUsage,
    double fairShare,
    double levelFairShare) {

  /** Takes them with root first. */
  static List<ShareView> asTree(List<ShareView> all) {
    Comparator<Association> siblings =
        comparing((Association it) -> !it.isUser())
            .thenComparing(Association::account)
            .thenComparing(Association::user)
            .thenComparing(Association::partition);
    ListMultimap<String, ShareView> children =
        Multimaps.index(
            all.stream().sorted(comparing(ShareView::association, siblings)).toList(),
            it -> it.association.parent());
    return ImmutableList.copyOf(
        Traverser.<ShareView>forTree(
                it -> it.association.isUser() ? List.of() : children.get(it.association.account()))
            .depthFirstPreOrder(all.get(0)));
  }
}
