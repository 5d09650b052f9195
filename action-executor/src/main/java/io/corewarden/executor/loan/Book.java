package io.corewarden.executor.loan;

import io.corewarden.executor.journal.Entry.LendingClosed;
import io.corewarden.executor.journal.Ledger;
import io.corewarden.executor.journal.Lending;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The open loans. A step that takes something from a job needs its journal entry first. A step that gives something
 * back goes ahead without, so that a full disk keeps no job suspended; a restart would only repeat it.
 */
final class Book {

    private final Ledger ledger;
    private final Board board;
    private final Clock clock;
    private final Map<String, Account> accounts = new LinkedHashMap<>();
    private @Nullable UncheckedIOException unwritten;

    Book(Ledger ledger, Board board, Clock clock) {
        this.ledger = ledger;
        this.board = board;
        this.clock = clock;
        ledger.lendings().forEach(state -> add(state, Instant.MIN));
    }

    List<Account> all() {
        return List.copyOf(accounts.values());
    }

    Optional<Account> find(String id) {
        return Optional.ofNullable(accounts.get(id));
    }

    Optional<Account> involving(String job) {
        return accounts.values().stream()
                .filter(account -> account.involves(job))
                .findFirst();
    }

    /** The other loans on the same node. */
    List<Account> beside(Account account) {
        String node = account.node();
        return accounts.values().stream()
                .filter(other -> !other.equals(account) && other.node().equals(node))
                .toList();
    }

    Account open(Lending state) {
        ledger.write(state);
        return add(state, clock.instant().plus(Machine.RENEWAL));
    }

    void adopt(Lending state) {
        tryToWrite(() -> ledger.write(state));
        add(state, Instant.MIN);
    }

    /** Moves on only if the journal takes it. */
    void commit(Account account, Lending next) {
        ledger.write(next);
        set(account, next);
    }

    /** Moves on even if the journal does not take it. */
    void note(Account account, Lending next) {
        tryToWrite(() -> ledger.write(next));
        set(account, next);
    }

    /** No command to suspend the job is still to come. */
    void dropDoubt(Account account, String job) {
        if (account.state.doubts(job)) {
            note(account, account.state.doubting(job, false));
        }
    }

    void close(Account account) {
        ledger.write(new LendingClosed(account.id()));
        accounts.remove(account.id());
        board.remove(account.id());
    }

    /** Keeps a failure for {@link #throwIfUnwritten}. */
    void tryToWrite(Runnable write) {
        try {
            write.run();
        } catch (UncheckedIOException e) {
            unwritten = e;
        }
    }

    void throwIfUnwritten() {
        UncheckedIOException failure = unwritten;
        unwritten = null;
        if (failure != null) {
            throw failure;
        }
    }

    private Account add(Lending state, Instant nextRenewal) {
        Account account = new Account(state, clock.instant(), nextRenewal);
        accounts.put(account.id(), account);
        board.show(state);
        return account;
    }

    private void set(Account account, Lending next) {
        if (next.stage() != account.stage()) {
            account.stageBegan = clock.instant();
            account.failures = 0;
        }
        account.state = next;
        board.show(next);
    }
}
