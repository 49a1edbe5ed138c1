"""Each line is a text with its links, and after "=>" how the rewritten text ends."""

import re

import pytest
from marked_text import marked


def cases(table):
    lines = re.sub(r"\n +=>", " =>", table).strip().splitlines()
    rows = [line.strip().replace("\\n", "\n").split(" => ") for line in lines]
    return pytest.mark.parametrize(("markup", "ending"), rows)


def unchanged(table):
    return pytest.mark.parametrize("markup", [line.strip() for line in table.strip().splitlines()])


def check(markup, ending, **options):
    assert marked(markup).rewrite(**options).text[-len(ending) :] == ending


@cases("""
    {1 Ada} lost {1 her} keys. => Ada lost Ada's keys.
    {1 Ada} won. The cup is {1 hers}. => The cup is Ada's.
    {1 Tom} won. The cup is {1 his}. {1 His} is bigger. => is Tom's. Tom's is bigger.
    {1 The bakers} won. The cup is {1 theirs}. => The cup is the bakers'.
    {1 The children} lost {1 their} ball. => lost the children's ball.
    {1 The Okoros} sold {1 their} farm. => sold the Okoros' farm.
    {1 James} lost {1 his} hat. => lost James's hat.
    {1 James'} coat is wet, and so is {1 his} hat. => so is James' hat.
    We met {1 Romans} in {1 their} boats. => in Romans' boats.
    We met {1 Charles} in {1 his} boat. => in Charles's boat.
    {1 The boss} lost {1 her} hat. => lost the boss's hat.
    {1 The bus} lost {1 its} way. => lost the bus's way.
    {1 Orlo Systems} shut {1 its} plant. => shut Orlo Systems' plant.
    {1 The United States} shut {1 its} ports. => shut the United States' ports.
    {1 Ada and James} sold {1 their} boat. => sold Ada and James's boat.
    {1 Ada and the twins} sold {1 their} boat. => sold Ada and the twins' boat.
    {1 Ada's} train is late, so {1 she} waits. => so Ada waits.
    {1 Orlo's} has opened. {1 Its} soup is good. I like {1 it}.
        => Orlo's soup is good. I like Orlo's.
    {1 Ada} can’t find {1 her} keys. => find Ada’s keys.
    {1 The firm} has it's faults and {1 it}'s own rules. => and the firm's own rules.
    {1 The woman in the van} lost {1 her} hat. {1 She} swore.
        => the woman's hat. The woman in the van swore.
""")
def test_possessives(markup, ending):
    check(markup, ending)


@cases("""
    {1 Ada} came. We saw {1 her}. => We saw Ada.
    {1 Ada} came. We gave {1 her/PRP$} a key. => We gave Ada a key.
    {1 Ada} came. We told {1 her/PRP$} that it was late. => told Ada that it was late.
    {1 Ada} came. We gave {1 her} flowers. => We gave Ada flowers.
    {1 Ada} came. We gave {1 her} flowers to Bo. => We gave Ada's flowers to Bo.
    {1 Ada} came. We saw {1 her/PRP} duck. => We saw Ada duck.
    {1 Ada} came. We saw {1 her/PRP$} duck. => We saw Ada's duck.
    {1 Ada} came. We saw {2 {1 her/PRP} duck}. => We saw Ada's duck.
    {1 Ada} came. We wished {1 her/PRP$} luck. => We wished Ada luck.
    {1 Ada} came. We let {1 her} go. => We let Ada go.
    {1 Ada} came. It made {1 her} happy. => It made Ada happy.
    {1 Ada} came. We met {1 her} yesterday. => We met Ada yesterday.
    {1 Ada} came. We thanked {1 her} warmly. => We thanked Ada warmly.
    {1 Ada} came with {1 her} lovely dog. => with Ada's lovely dog.
    {1 Ada} came with {1 her} family. => with Ada's family.
    {1 Ada} came with {1 her} in-laws. => with Ada's in-laws.
    {1 Ada} came with {1 her} "friend". => with Ada's "friend".
    {1 Ada} came with {1 her} *new* dog. => with Ada's *new* dog.
    {1 Ada} has {1 her/PRP} own boat. => has Ada's own boat.
    {1 Ada} lay on {1 her} back. We called {1 her} back. => on Ada's back. We called Ada back.
    {1 Ada} came. We see {1 her} every day. => We see Ada every day.
    {1 Ada} came.\\n\\n# About {1 her}\\n\\nBoats are slow. => # About Ada\\n\\nBoats are slow.
    {1 Ada} wrote about {1 her} past. => about Ada's past.
""")
def test_her(markup, ending):
    check(markup, ending)


@cases("""
    {1 Tom} rang. {1 He}'s late. => Tom is late.
    {1 Tom} rang. {1 He}’s not coming. => Tom is not coming.
    {1 Tom} rang. {1 He's} late. => Tom is late.
    {1 Tom} rang . {1 He} 's late . => Tom is late .
    {1 Tom} rang. {1 He}'s/VBZ:be never been late. => Tom has never been late.
    {1 Tom} rang. {1 He}'s got a cold. => Tom has got a cold.
    {1 Tom} rang. {1 He}'s/VBZ:be sold the van. => Tom has sold the van.
    {1 Tom} rang. {1 He}'s/VBZ:be written three plays. => Tom has written three plays.
    {1 Tom} rang. {1 He}'s/VBZ:be visited Peru. => Tom has visited Peru.
    {1 Tom} rang. {1 He}'s called Reed at work. => Tom is called Reed at work.
    {1 Tom} rang. {1 He}'s already left. => Tom has already left.
    {1 Tom} rang. {1 He}'s/VBZ:have a nurse. => Tom is a nurse.
    {1 Tom} rang. {1 He}'s/VBZ:have tired of us. => Tom is tired of us.
    {1 Tom} rang. {1 He}'s loved by all. => Tom is loved by all.
    {1 Tom} rang. {1 He}'s/VBZ:be paid weekly. => Tom is paid weekly.
    {1 Tom} rang. {1 He}'s/VBZ:have paid twice. => Tom has paid twice.
    {1 The van} is old. {1 It}'s made of tin. => The van is made of tin.
    {1 Tom} rang. {1 He}'d/MD never seen snow. => Tom had never seen snow.
    {1 Tom} rang. {1 He}'d/VBD:have love to come. => Tom would love to come.
    {1 Tom} rang. {1 He}'d need a lift. => Tom would need a lift.
    {1 Tom} rang. {1 He}'d better hurry. => Tom had better hurry.
    {1 Tom} rang. {1 He}'d rather walk. => Tom would rather walk.
    {1 Tom} rang. {1 He}'d/VBD:have come early. => Tom had come early.
    {1 Tom} rang. {1 He}'d/MD come early. => Tom would come early.
    {1 Tom} rang. {1 He}'d've come. => Tom would have come.
    {1 Tom} rang. {1 He}'ll come. => Tom will come.
    {1 The twins} rang. {1 They}'re late and {1 they}’ve eaten.
        => The twins are late and the twins have eaten.
""")
def test_contractions(markup, ending):
    check(markup, ending)


@cases("""
    {1 Sam} rang. {1 They} are late. => Sam is late.
    {1 James/NNP} rang. {1 They} were late. => James was late.
    {1 Sam} rang. {1 They}'re late and {1 they}'ve eaten. => Sam is late and Sam has eaten.
    {1 Sam} rang. {1 They} don't drive. => Sam doesn't drive.
    {1 Sam} rang. {1 They} haven’t eaten and aren’t hungry. => Sam hasn’t eaten and isn’t hungry.
    {1 Sam} rang. {1 They} usually carry cash. => Sam usually carries cash.
    {1 Sam} rang. {1 They} go/NN by bus. => Sam goes by bus.
    {1 Sam} rang. {1 They} need a lift. => Sam needs a lift.
    {1 Sam} rang. {1 They} sing and dance. => Sam sings and dances.
    {1 Sam} rang. {1 They} wash/VBP cars/NNS, fix/VBP bikes/NNS and teach/VB.
        => Sam washes cars, fixes bikes and teaches.
    {1 Sam} rang. {1 They} sell/VBP pears/NNS and plums/NNS. => Sam sells pears and plums.
    {1 Sam} rang. {1 They} like/VBP to/TO sing/VB and dance/VB. => Sam likes to sing and dance.
    {1 Sam} rang. {1 They} can sing/VB and dance/VB. => Sam can sing and dance.
    {1 Sam} rang. {1 They} can sing and have fun. => Sam can sing and have fun.
    {1 Sam} rang. {1 They} think/VBP cats/NNS purr/VBP and scratch/VBP.
        => Sam thinks cats purr and scratch.
    {1 Sam} rang. {1 They} left early and were cold. => Sam left early and was cold.
    {1 Sam} rang. {1 They} put/VBD it back. {1 They} read/VBP a lot.
        => Sam put it back. Sam reads a lot.
    {1 Sam} rang. {1 They}, however, are late. => Sam, however, is late.
    {1 Sam} rang. Have {1 they} eaten? => Has Sam eaten?
    {1 Sam} rang. Why don't {1 they} drive? => Why doesn't Sam drive?
    {1 Sam} rang. Did {1 they} have lunch? Can {1 they} come? => Did Sam have lunch? Can Sam come?
    {1 Sam} rang. Ada and {1 they} are late. => Ada and Sam are late.
    {1 Sam} rang and {1 they} are late. => Sam rang and Sam is late.
    {1 The firm} says {1 they} have no stock. => the firm has no stock.
    {1 The police} say {1 they} have no leads. => the police have no leads.
    {1 The crew} are ashore. {1 They} want pay. => The crew want pay.
    {1 Ada and Tom} rang. {1 They} want tea. => Ada and Tom want tea.
""")
def test_agreement(markup, ending):
    check(markup, ending)


@cases("""
    {1 The company} grew, so {1 it} hired. => so the company hired.
    We like {1 the company}. {1 It} pays well. => The company pays well.
    We like {1 the company}. "{1 It} pays," he said. => "The company pays," he said.
    We saw {1 The Hague} and liked {1 it}. => liked The Hague.
    We use {1 eBay}. {1 It} is cheap. => eBay is cheap.
    We met {1 de Vries}. {1 He} is tall. => De Vries is tall.
    {1 Cats/NNS} purr, so we like {1 them}. => we like cats.
    {1 Fresh/JJ ^bread/NN} is good, so we buy {1 it}. => we buy fresh bread.
    {1 French/JJ ^bread/NN} is good, so we buy {1 it}. => we buy French bread.
    {1 Orlo shares} fell, so we sold {1 them}. => we sold Orlo shares.
    {1 Ada} rang. {1 SHE}'S LATE. => ADA IS LATE.
    {1 ada} rang and {1 she} is late => and ada is late
    {1 Orlo Inc.} grew, so we bought {1 it}. => we bought Orlo Inc.
    {1 Ada\\n   Byron} rang. {1 She} is late. => Ada Byron is late.
    {1 **Ada Byron**} rang. *{1 She}* is late. => *Ada Byron* is late.
    {1 [Ada Byron](https://example.org/a)} rang. {1 She} is late. => rang. Ada Byron is late.
""")
def test_capitals_and_spelling(markup, ending):
    check(markup, ending)


@cases("""
    {1 A plumber} came. {1 He} was quick. => The plumber was quick.
    We ate {1 an old pear}. {1 It} was soft. => The old pear was soft.
    {1 This} is {1 a lathe}. {1 It} is old. => The lathe is old.
    {1 Two men} came. We fed {1 them}. => We fed the two men.
    {1 Some students} came. We fed {1 them}. => We fed the students.
    {1 A lot of people} came. {1 They} were cold. => The people were cold.
    {1 Another guest} came. We fed {1 her}. => We fed the other guest.
    {1 A man and a woman} came. {1 They} were cold. => The man and the woman were cold.
    {1 The tall man who had sold us the boat last spring} came. {1 He} waved. => The tall man waved.
    {1 Ada} met {2 {1 her} brother}. {2 He} waved {2 his} hat.
        => Ada's brother waved Ada's brother's hat.
    {1 Ada} is {1 a welder}. {1 She} works nights. => Ada works nights.
    {1 Ada} is {1 a welder who loves {1 her} job}. => who loves Ada's job.
    {1 Ada and {2 her} brother} rang {2 Bo}. {1 They} waved. => Ada and Bo's brother waved.
    {1 My sister} rang. {1 She} is late. => My sister is late.
    {1 Ada}: {2 {1 My} sister} rang.\\nBo: Is {2 she} well? => Is Ada's sister well?
    When {1 he} woke, {1 the old man} was cold. => When the old man woke, the old man was cold.
""")
def test_descriptions_as_names(markup, ending):
    check(markup, ending)


@unchanged("""
    {1 She} lost {1 her} keys.
    {1 Ada} hurt {1 herself}.
    {1 Ada} said: "{1 I} lost {1 my} keys."
    {1 The van} stopped. {1 It/PRP:expletive} took an hour to mend the tyre.
    {1 The van} stopped. {1 It} was raining.
    {1 The van} stopped. {1 It}'s likely that we are lost.
    {1 The van} stopped. {1 It} seems that we are lost.
    {1 The man who lost {1 his} hat} swore.
    {1 Every network} reported {1 its} profits.
    {1 Each of the girls} took {1 her} turn.
    {1 No driver} admits that {1 he} is slow.
    {1 Most drivers} think {1 they} are good.
    {1 Nobody} lost {1 their} way.
    {1 Someone} lost {1 their} way.
    {1 Anyone who calls} must give {1 their} name.
    {1 One of the boys} fell. {1 He} cried.
    {1 She} is {1 a welder}. {1 She} works nights.
    {1 She} is {1 Ada Byron}.
    We call {1 her} {1 Ada}.
    {1 Ada resigned on Monday}. {1 It} shocked us.
    {1 The roof ^fell/VBD in}. {1 It} shocked us.
    {1 The roof is ^wet}. {1 It} worries us.
    {1 That} was odd. {1 It} worried us.
    Before {1 she} left, {1 a woman} paid.
    {1 Ada} is late, isn't {1 she}?
    {1 Sam} has left, haven't {1 they}?
    {1 A pilot} knows {1 his} or {1 her} plane.
    {1 Tom}, {1 he} never listens.
    {1 ^Use/VB a rope}. {1 It} helps.
    {1 Ada} lives on {1 her} own.
    {1 Ada} met Tom. Together {1 they} left.
    {1 The flag} is set by `{1 it}`.
    "{1 My sister} rang," said Bo. {1 She} was late.
""")
def test_left_alone(markup):
    document = marked(markup)
    rewritten = document.rewrite()
    assert (rewritten.text, rewritten.edits) == (document.text, ())


@cases("""
    {1 Orlo} grew. {1 The company} hired. => Orlo hired.
    {1 Orlo} grew. We met {1 the company's} owner. => We met Orlo's owner.
    {1 Orlo} grew. {1 The company, which makes cranes}, hired. => Orlo, which makes cranes, hired.
    {1 Orlo} grew. {1 The company that we love} hired. => The company that we love hired.
    {1 Ada}, {1 the mayor}, spoke. => Ada, the mayor, spoke.
    {1 Ada} is {1 the mayor}. => Ada is the mayor.
    {1 The mayor} is {1 Ada}. => The mayor is Ada.
    {1 Ada Byron} spoke. {1 Byron} left. => Byron left.
    {1 Ada} has a brother, {2 Tom}. We like {2 {1 her} brother}. => We like Tom.
    {1 A firm} grew. {1 The company} hired. => The company hired.
""")
def test_descriptions_option(markup, ending):
    check(markup, ending, descriptions=True)


@cases("""
    {1 Ada}: {1 I} am late, and {1 I}'ve lost {1 my} keys.
        => Ada is late, and Ada has lost Ada's keys.
    {1 Ada}: Am {1 I} late? {1 I} don't know. {1 I} was ill.
        => Is Ada late? Ada doesn't know. Ada was ill.
    {1 Ada}: Tom and {1 I} are late. => Tom and Ada are late.
    {1 Ada}: {1 I} hurt {1 myself}. => I hurt myself.
    {1 The guard} said that {1 I} sing. => that the guard sings.
    {1 Tom}, do {1 you} drive? {1 You} look tired. => does Tom drive? Tom looks tired.
    {1 Tom}, we saw {1 you} leave. Thank {1 you}. => we saw Tom leave. Thank you.
    {1 Ada and Tom} wrote: {1 we} have sold {1 our} boat.
        => Ada and Tom have sold Ada and Tom's boat.
""")
def test_first_and_second_person_option(markup, ending):
    check(markup, ending, first_and_second_person=True)
