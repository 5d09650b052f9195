package io.corewarden.console.pages;

import io.corewarden.console.answer.DecisionSummary;
import io.corewarden.console.answer.ExemptionSummary;
import io.corewarden.console.answer.FindingSummary;
import io.corewarden.console.answer.Intervention;
import io.corewarden.console.answer.JobDetail;
import io.corewarden.console.answer.JobSummary;
import io.corewarden.console.answer.LoanSummary;
import io.corewarden.console.answer.NodeDetail;
import io.corewarden.console.answer.NodeSummary;
import io.corewarden.console.answer.Page;
import io.corewarden.console.answer.RunUsage;
import io.corewarden.console.answer.ShareHistory;
import io.corewarden.console.answer.UserSummary;
import io.corewarden.console.pages.view.Answer;
import io.corewarden.console.pages.view.Frame;
import io.corewarden.console.pages.view.HeatMap;
import io.corewarden.console.pages.view.Order;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files in {@code templates/pages}. The build checks each against the types given here. */
@CheckedTemplate(basePath = "pages", defaultName = CheckedTemplate.HYPHENATED_ELEMENT_NAME)
final class Templates {

    private Templates() {}

    static native TemplateInstance overview(
            Frame frame, Answer answer, HeatMap heat, Page<FindingSummary> findings, Page<NodeSummary> silent);

    static native TemplateInstance shares(
            Frame frame,
            Answer answer,
            Page<ShareHistory> histories,
            Page<UserSummary> waiting,
            Page<LoanSummary> loans,
            Page<UserSummary> users,
            Order order);

    static native TemplateInstance user(
            Frame frame,
            Answer answer,
            String name,
            List<UserSummary> standing,
            Page<JobSummary> jobs,
            Order order,
            Page<DecisionSummary> decisions);

    static native TemplateInstance jobs(
            Frame frame, Answer answer, Page<JobSummary> jobs, Order order, List<String> states);

    static native TemplateInstance job(
            Frame frame, Answer answer, JobSummary job, JobDetail detail, @Nullable RunUsage usage);

    static native TemplateInstance nodes(
            Frame frame, Answer answer, Page<NodeSummary> nodes, Order order, List<String> states);

    static native TemplateInstance node(
            Frame frame,
            Answer answer,
            NodeSummary node,
            NodeDetail detail,
            Page<JobSummary> jobs,
            Order order,
            Page<DecisionSummary> decisions);

    static native TemplateInstance decisions(
            Frame frame, Answer answer, Page<DecisionSummary> decisions, DecisionPages.Menus menus, String csv);

    static native TemplateInstance decision(Frame frame, Answer answer, DecisionSummary decision);

    static native TemplateInstance controls(
            Frame frame, Answer answer, Page<ExemptionSummary> exemptions, Page<Intervention> interventions);

    static native TemplateInstance search(
            Frame frame,
            Answer answer,
            String text,
            @Nullable JobSummary exact,
            Page<JobSummary> jobs,
            Page<UserSummary> users,
            Page<NodeSummary> nodes);

    static native TemplateInstance login(String next, @Nullable String problem, boolean oidc);

    /** @param passing whether the trouble may end by itself, so that it is worth asking again */
    static native TemplateInstance problem(Frame frame, String heading, String text, boolean passing);

    static native TemplateInstance failure(String heading, String text);

    static native TemplateInstance pauseForm();

    static native TemplateInstance unpauseForm(Frame frame);

    static native TemplateInstance exemptForm(Frame frame, List<String> scopes);

    static native TemplateInstance endExemptionForm(Frame frame);

    static native TemplateInstance recallForm(LoanSummary loan);
}
