package org.slurmtwin.emulator.view;

import com.google.common.primitives.Longs;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The users that commands may name. One who is not given ids gets some that depend on the name. */
public final class Users {
  /** A user and their primary group. */
  public record User(String name, int uid, String group, int gid) {}

  public static final String NO_ADMIN_LEVEL = "None";

  private final Map<String, User> byName = new HashMap<>();
  private final Map<String, String> adminLevels = new HashMap<>();

  Users() {
    add(new User("root", 0, "root", 0));
  }

  public void add(User user) {
    byName.put(user.name(), user);
  }

  /** Returns that user, who is known from now on. */
  @CanIgnoreReturnValue
  public User named(String name) {
    return byName.computeIfAbsent(
        name,
        unknown -> new User(name, 10_000 + Math.floorMod(name.hashCode(), 50_000), "users", 100));
  }

  /** Finds a known user by name or uid. */
  public Optional<User> find(String nameOrUid) {
    return Optional.ofNullable(byName.get(nameOrUid))
        .or(
            () ->
                byName.values().stream()
                    .filter(user -> nameOrUid.equals(Integer.toString(user.uid())))
                    .findFirst());
  }

  /** Takes a known user's name, or any number. */
  public Optional<Long> uid(String nameOrUid) {
    return find(nameOrUid)
        .map(user -> (long) user.uid())
        .or(() -> Optional.ofNullable(Longs.tryParse(nameOrUid)));
  }

  public boolean hasGroup(String group) {
    return byName.values().stream().anyMatch(user -> user.group().equals(group));
  }

  /** None, Operator or Administrator. */
  public String adminLevel(String name) {
    return adminLevels.getOrDefault(name, NO_ADMIN_LEVEL);
  }

  /** Takes a level in lower case, which may be abbreviated as in sacctmgr. */
  public void setAdminLevel(String name, String level) {
    adminLevels.put(
        name,
        level.startsWith("o")
            ? "Operator"
            : level.startsWith("a") ? "Administrator" : NO_ADMIN_LEVEL);
  }
}
