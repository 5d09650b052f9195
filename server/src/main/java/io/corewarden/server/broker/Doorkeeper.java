package io.corewarden.server.broker;

import java.util.List;
import java.util.Set;
import kafka.network.RequestChannel;
import kafka.server.KafkaRequestHandler$;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.ProduceRequestData.PartitionProduceData;
import org.apache.kafka.common.message.ProduceRequestData.TopicProduceData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.record.MemoryRecords;
import org.apache.kafka.common.requests.ProduceRequest;
import org.apache.kafka.metadata.authorizer.StandardAuthorizer;
import org.apache.kafka.server.authorizer.Action;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;
import org.apache.kafka.server.authorizer.AuthorizationResult;
import scala.reflect.ClassTag;

/**
 * Kafka's own authorizer, which also holds what enrolled clients write to the limits of {@link Unpacking}. Kafka has no
 * other place for a look at records before they are stored. It makes this class by its name.
 */
public final class Doorkeeper extends StandardAuthorizer {

    /** The services log in as the broker when they run in its process. */
    private static final Set<String> OURS = Set.of(Security.SERVICES_USER, Security.BROKER_USER);

    @Override
    public List<AuthorizationResult> authorize(AuthorizableRequestContext context, List<Action> actions) {
        List<AuthorizationResult> results = super.authorize(context, actions);
        if (context.requestType() == ApiKeys.PRODUCE.id
                && !OURS.contains(context.principal().getName())
                && results.contains(AuthorizationResult.ALLOWED)
                && actions.stream().anyMatch(action -> action.operation() == AclOperation.WRITE)) {
            for (TopicProduceData topic : currentRequest().data().topicData()) {
                for (PartitionProduceData partition : topic.partitionData()) {
                    if (partition.records() instanceof MemoryRecords records) {
                        Unpacking.check(records);
                    }
                }
            }
        }
        return results;
    }

    /** An authorizer is not given the request, but runs on the thread that serves it. */
    private static ProduceRequest currentRequest() {
        RequestChannel.Request request = KafkaRequestHandler$.MODULE$
                .kafka$server$KafkaRequestHandler$$threadCurrentRequest()
                .get();
        return request.body(ClassTag.apply(ProduceRequest.class));
    }
}
