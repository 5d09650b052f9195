package io.corewarden.console.model;

import io.corewarden.console.ask.Asker;
import io.corewarden.console.ask.Desk;
import io.corewarden.console.ask.Questions;
import io.corewarden.console.ask.Steering;
import io.corewarden.console.index.Past;
import io.corewarden.console.live.Present;
import java.time.Clock;

/** The same model serves the console, which feeds it for ever, and a command, which feeds it once. */
public final class Model implements Desk {
    private final Present present;
    private final Link link;
    private final Clock clock;
    private final Answers answers;

    public Model(String cluster, Present present, Past past, Link link, Clock clock) {
        this.present = present;
        this.link = link;
        this.clock = clock;
        this.answers = new Answers(cluster, present, past, link, clock);
    }

    @Override
    public Questions questions(Asker asker) {
        return asker.seesAll() ? answers : new OwnJobsOnly(answers, asker.name());
    }

    @Override
    public Steering steering(Asker asker) {
        return new Orders(asker, present, link, clock);
    }
}
