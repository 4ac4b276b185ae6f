SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.promptc_changes (
    seq integer NOT NULL,
    revision integer NOT NULL,
    stamp uuid NOT NULL,
    kind text NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    action text NOT NULL,
    at timestamp with time zone NOT NULL,
    actor text NOT NULL,
    body text
);
CREATE TABLE public.promptc_migrations (
    name text NOT NULL
);
COPY public.promptc_changes (seq, revision, stamp, kind, id, version, action, at, actor, body) FROM stdin;
1	1	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	site	site	1	create	2027-01-02 09:40:13.357+00	promptc	{}
2	1	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	tag	builtin/chart	1	create	2027-01-02 09:40:13.357+00	promptc	{"scope":"builtin","tag":"chart","llmInstructionsMd":"When a chart makes numbers clearer, write a Chart.js 4 configuration as JSON inside a `chart` tag.\\n- Give `type` (bar, line, pie, doughnut, radar, polarArea, scatter, bubble) and `data`. `options` is optional.\\n- Write JSON only: no functions, comments or code fence.\\n- Chart only numbers that you were given or worked out, and label each dataset with its unit.\\n\\nExample: <chart>{\\"type\\":\\"line\\",\\"data\\":{\\"labels\\":[\\"Q1\\",\\"Q2\\"],\\"datasets\\":[{\\"label\\":\\"Sales (EUR)\\",\\"data\\":[120,150]}]}}</chart>","tagTitle":"Charts","shortTagEx":"<chart>{\\"type\\":\\"bar\\",\\"data\\":{\\"labels\\":[\\"A\\",\\"B\\"],\\"datasets\\":[{\\"label\\":\\"Count\\",\\"data\\":[3,5]}]}}</chart>","contentSchema":{"type":"object","required":["type","data"],"properties":{"type":{"enum":["bar","line","pie","doughnut","radar","polarArea","scatter","bubble"]},"data":{"type":"object","required":["datasets"],"properties":{"labels":{"type":"array"},"datasets":{"type":"array","minItems":1,"items":{"type":"object","required":["data"]}}}},"options":{"type":"object"}}},"description":"A Chart.js 4 chart."}
3	1	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	tag	builtin/image	1	create	2027-01-02 09:40:13.357+00	promptc	{"scope":"builtin","tag":"image","llmInstructionsMd":"To show an image, write its URL, and nothing else, inside an `image` tag.\\n- Use only a URL from the conversation or from a tool result. Never make one up.\\n\\nExample: <image>https://example.com/map.png</image>","tagTitle":"Images","shortTagEx":"<image>https://example.com/photo.png</image>","description":"An image, by its URL."}
4	1	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	tag	builtin/prompt	1	create	2027-01-02 09:40:13.357+00	promptc	{"scope":"builtin","tag":"prompt","llmInstructionsMd":"To suggest what the user could ask next, write each suggestion inside its own `prompt` tag, at the end of your reply.\\n- A click sends the text as the user's next message, so write it in their voice and language, as plain text.\\n- Offer at most three, and only ones that you can help with.\\n\\nExample: <prompt>Compare this with last year</prompt>","tagTitle":"Follow-up suggestions","shortTagEx":"<prompt>Tell me more</prompt>","description":"A follow-up that the user can send with one click."}
5	1	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	tag	builtin/download	1	create	2027-01-02 09:40:13.357+00	promptc	{"scope":"builtin","tag":"download","llmInstructionsMd":"To offer a file, write a JSON object inside a `download` tag, with its `url` and a short `title` for the button.\\n- Use only a URL from the conversation or from a tool result. Never make one up.\\n\\nExample: <download>{\\"url\\":\\"https://example.com/invoice.pdf\\",\\"title\\":\\"Invoice for March\\"}</download>","tagTitle":"Downloads","shortTagEx":"<download>{\\"url\\":\\"https://example.com/report.pdf\\",\\"title\\":\\"Report\\"}</download>","contentSchema":{"type":"object","required":["url"],"properties":{"url":{"type":"string","minLength":1},"title":{"type":"string"}}},"description":"A button that downloads a file."}
6	2	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	key	c7cbb59a31ae594d	1	create	2027-01-02 09:40:13.724+00	admin	{"name":"admin","role":"viewer","hash":"3651ccc3250bbbaa5d9d2c418a1fbde9e60c4063f5bdd12a1133f48d068b2f8a"}
7	3	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	key	15ee801d7eee6435	1	create	2027-01-02 09:40:13.741+00	admin	{"name":"gone","role":"compile","hash":"ae84a07c544044a3ee48fe8eb58a94f0a97281a8d60319482ddd0bf96f5dc4e3"}
8	4	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	tag	shop/order	1	create	2027-01-02 09:40:13.757+00	admin	{"scope":"shop","tag":"order","llmInstructionsMd":"Old \\u0000 \\ud800 😀 é","contentSchema":{"type":"string","pattern":"^\\\\p{Lu}\\\\-\\\\d{1,4}$"}}
9	5	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	app	shop	1	create	2027-01-02 09:40:13.775+00	admin	{"chatAppId":"shop","features":{"agentInstructionAssistance":{"enabled":true,"includeInstructionsForTags":true},"tags":{"tagsEnabled":[{"scope":"shop","tag":"order"}]}}}
10	6	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	prompt	part	1	create	2027-01-02 09:40:13.796+00	admin	{"name":"part","prompt":"part 1"}
11	7	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	prompt	main	1	create	2027-01-02 09:40:13.803+00	admin	{"name":"main","prompt":"main 1 {{> part}} {{o}}","defaults":{"o":{"z":1,"a":2}}}
12	8	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	label	main/live	1	create	2027-01-02 09:40:13.817+00	admin	{"version":1}
13	9	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	label	part/live	1	create	2027-01-02 09:40:13.825+00	admin	{"version":1}
14	10	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	prompt	part	2	update	2027-01-02 09:40:13.832+00	admin	{"name":"part","prompt":"part 2"}
15	11	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	tag	shop/order	2	update	2027-01-02 09:40:13.838+00	admin	{"scope":"shop","tag":"order","llmInstructionsMd":"New"}
16	12	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	prompt	main	1	delete	2027-01-02 09:40:13.842+00	admin	\N
17	12	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	label	main/live	1	delete	2027-01-02 09:40:13.842+00	admin	\N
18	13	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	key	15ee801d7eee6435	1	delete	2027-01-02 09:40:13.846+00	admin	\N
19	14	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	prompt	main	2	create	2027-01-02 09:40:13.849+00	admin	{"name":"main","prompt":"main 1 {{> part}} {{o}}","defaults":{"o":{"z":1,"a":2}}}
20	15	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	label	main/live	2	create	2027-01-02 09:40:13.854+00	admin	{"version":2}
21	16	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	prompt	a	1	create	2027-01-02 09:40:13.867+00	admin	{"name":"a","prompt":"A"}
22	16	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	prompt	b	1	create	2027-01-02 09:40:13.867+00	admin	{"name":"b","prompt":"B"}
23	16	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	prompt	broken	1	create	2027-01-02 09:40:13.867+00	admin	{"name":"broken","prompt":"{{> a}}{{> b}}"}
24	17	78a4c18e-9dc0-4e84-9d52-99b1f7a22e58	label	broken/live	1	create	2027-01-02 09:40:13.871+00	admin	{"version":1}
\.
COPY public.promptc_migrations (name) FROM stdin;
001-changes.sql
\.
ALTER TABLE ONLY public.promptc_changes
    ADD CONSTRAINT promptc_changes_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY public.promptc_migrations
    ADD CONSTRAINT promptc_migrations_pkey PRIMARY KEY (name);
CREATE INDEX promptc_changes_by_document ON public.promptc_changes USING btree (kind, id, seq);
