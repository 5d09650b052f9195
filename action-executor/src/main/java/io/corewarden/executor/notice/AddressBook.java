package io.corewarden.executor.notice;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Who gets mail where.
 *
 * @param domain a user who is not in {@code users} is mailed under their account's name there
 */
public record AddressBook(@Nullable String domain, Map<String, Address> users, List<Address> admins) {

    public static final AddressBook EMPTY = new AddressBook(null, Map.of(), List.of());

    /** Mail systems take Bob, bob+x and bob%x for bob, and a bare number is a uid whose name was not found. */
    private static final Pattern PLAIN_NAME = Pattern.compile("(?=.{1,64}$)(?=.*[a-z])[a-z0-9_]+([.-][a-z0-9_]+)*");

    public AddressBook {
        users = Map.copyOf(users);
        admins = List.copyOf(admins);
    }

    Optional<Address> of(String user) {
        if (users.containsKey(user)) {
            return Optional.of(users.get(user));
        }
        return domain != null && PLAIN_NAME.matcher(user).matches()
                ? Optional.of(new Address(user + "@" + domain))
                : Optional.empty();
    }
}
