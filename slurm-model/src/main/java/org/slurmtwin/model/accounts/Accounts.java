package org.slurmtwin.model.accounts;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** One cluster's tree of associations and its QOS. Names are in lower case, as Slurm keeps them. */
public final class Accounts {
  /** The account at the top, which is also the name of its first user. */
  public static final String ROOT = "root";

  /** A new database: the account root, its user, and the QOS normal. */
  public static final Accounts INITIAL =
      new Accounts(
          List.of(initial("", ""), initial(ROOT, ROOT)),
          List.of(Qos.NORMAL),
          Map.of(ROOT, ROOT),
          List.of());

  private final List<Association> associations;
  private final ImmutableMap<String, Qos> qos;
  private final ImmutableMap<String, String> defaultAccounts;
  private final List<String> notModelled;
  private final boolean undatedUsage;
  private final Map<List<String>, String> attributes;
  private final Map<List<String>, Association> byKey = new HashMap<>();

  /**
   * Takes associations with root first and each parent before its children, and each user's default
   * account.
   */
  public Accounts(
      List<Association> associations,
      List<Qos> qos,
      Map<String, String> defaultAccounts,
      List<String> notModelled) {
    this(associations, qos, defaultAccounts, notModelled, false, Map.of());
  }

  private Accounts(
      List<Association> associations,
      List<Qos> qos,
      Map<String, String> defaultAccounts,
      List<String> notModelled,
      boolean undatedUsage,
      Map<List<String>, String> attributes) {
    this.undatedUsage = undatedUsage;
    this.attributes = Map.copyOf(attributes);
    this.associations = List.copyOf(associations);
    this.qos = Maps.uniqueIndex(qos, Qos::name);
    this.defaultAccounts = ImmutableMap.copyOf(defaultAccounts);
    this.notModelled = List.copyOf(notModelled);
    for (Association each : associations) {
      checkArgument(
          byKey.isEmpty() ? each.account().equals(ROOT) : account(each.parent()).isPresent(),
          "%s comes before its parent",
          each);
      checkArgument(
          byKey.put(List.of(each.account(), each.user(), each.partition()), each) == null,
          "%s is listed twice",
          each);
    }
  }

  private static Association initial(String user, String parent) {
    return new Association(
        ROOT, user, "", parent, 1, 0, List.of(Qos.NORMAL.name()), "", Limits.NONE, 0);
  }

  /** Returns all of them, root first and each parent before its children. */
  public List<Association> associations() {
    return associations;
  }

  public List<Qos> qos() {
    return qos.values().asList();
  }

  public Optional<Qos> qos(String name) {
    return Optional.ofNullable(qos.get(lower(name)));
  }

  /** Returns an account's own association. */
  public Optional<Association> account(String name) {
    return exact(lower(name), "", "");
  }

  public Optional<String> defaultAccount(String user) {
    return Optional.ofNullable(defaultAccounts.get(lower(user)));
  }

  /**
   * Returns the association that a job runs under: the one for its partition, or else the one for
   * any. An empty account means the user's default one.
   */
  public Optional<Association> find(String user, String account, String partition) {
    String name = account.isEmpty() ? defaultAccount(user).orElse("") : lower(account);
    return exact(name, lower(user), lower(partition))
        .or(() -> exact(name, lower(user), ""))
        .filter(Association::isUser);
  }

  /** Says what the sources held that is not here, or lacked. */
  public List<String> notModelled() {
    return notModelled;
  }

  /**
   * Whether the usage is sshare's, which does not say when it was taken, and not that of time 0.
   */
  public boolean hasUndatedUsage() {
    return undatedUsage;
  }

  /** Returns a copy whose usage is marked as sshare's. */
  public Accounts withUndatedUsage() {
    return new Accounts(associations, qos(), defaultAccounts, notModelled, true, attributes);
  }

  /**
   * Returns what was set with sacctmgr and has no bearing on scheduling, such as the {@code
   * description} of an {@code account} or a {@code qos}, or the {@code adminlevel} of a {@code
   * user}.
   */
  public Optional<String> attribute(String entity, String name, String key) {
    return Optional.ofNullable(attributes.get(List.of(entity, lower(name), key)));
  }

  /** Returns a copy with these attributes, each under its entity, name and key. */
  public Accounts withAttributes(Map<List<String>, String> given) {
    return new Accounts(associations, qos(), defaultAccounts, notModelled, undatedUsage, given);
  }

  /** Returns a copy in which each association has that usage at time 0. */
  public Accounts withUsage(ToDoubleFunction<Association> usage) {
    List<Association> changed =
        associations.stream().map(each -> each.withRawUsage(usage.applyAsDouble(each))).toList();
    return new Accounts(changed, qos(), defaultAccounts, notModelled, false, attributes);
  }

  private Optional<Association> exact(String account, String user, String partition) {
    return Optional.ofNullable(byKey.get(List.of(account, user, partition)));
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
