from tests.support.expectations import expect


def test_a_plan_goes_from_the_panel_to_the_lab_and_back_without_a_deal(table):
    page = table.sit().page
    table.set_up_run(40)
    page.get_by_role("radio", name="Fibonacci").check()
    table.button("Compare this plan in the lab").click()
    names = page.locator("[data-strategy] h3")
    expect(names).to_have_text(["Fibonacci", "Flat"])
    page.get_by_label("Strategy 3", exact=True).select_option("labouchere")
    page.get_by_label("Labouchere’s line").fill("2,2")
    table.button("Simulate").click()
    expect(names).to_have_text(["Fibonacci", "Flat", "Labouchere 2-2"])
    page.get_by_role("link", name="Play this: Labouchere").click()
    expect(page.get_by_role("radio", name="Labouchere")).to_be_checked()
    expect(page.get_by_label("Line, in base bets")).to_have_value("2 2")
    expect(page.locator("#auto-base")).to_have_text("1.00 on Banker")
    assert (table.stakes(), table.settled_ids()) == ({"banker": 100}, [])


def test_back_from_the_lab_finds_the_plan_as_it_was(table):
    page = table.sit().page
    table.set_up_run(40)
    page.get_by_role("radio", name="Fibonacci").check()
    table.button("Compare this plan in the lab").click()
    expect(page.locator("[data-strategy]")).to_have_count(2)
    page.go_back()
    expect(page.get_by_role("radio", name="Fibonacci")).to_be_checked()
    assert (table.stakes(), table.settled_ids()) == ({"banker": 100}, [])


def test_the_lab_says_when_its_results_do_not_come(table):
    page = table.page
    page.route("**/lab/results*", lambda route: route.abort(), times=1)
    page.goto("/lab?deals=5")
    expect(page.get_by_role("alert")).to_have_text("The lab cannot be reached.")
    page.get_by_role("link", name="Try again").click()
    expect(page.locator("[data-strategy]")).to_have_count(2)


def test_a_run_ends_with_its_report(table):
    page = table.sit().page
    table.set_up_run(30)
    table.button("Start").click()
    page.get_by_role("link", name="See its report").click()
    expect(page.locator("[data-report=wagered]")).to_have_text("30.00")
    expect(page.locator("[data-report=wagered]")).to_be_in_viewport()
    expect(page.locator("[data-report=place]")).to_contain_text("Of 2,000 pretend runs")
    page.reload()
    page.route("**/auto/report", lambda route: route.abort(), times=1)
    table.button("Your last run’s report").click()
    expect(page.get_by_text("The run’s report did not come.")).to_be_visible()
    table.button("Try again").dblclick()
    expect(page.locator("[data-report=wagered]")).to_have_text("30.00")


def test_each_part_of_a_report_that_is_lost_can_be_asked_for_again(table):
    page = table.sit().page
    for address in ("**/auto/report", "**/auto/report/*"):
        page.route(address, lambda route: route.abort(), times=1)
    table.set_up_run(3)
    table.button("Start").click()
    for loss in ("The run’s report did not come.", "The pretend runs could not be loaded."):
        expect(page.get_by_text(loss)).to_be_visible()
        table.button("Try again").click()
    expect(page.locator("[data-report=place]")).to_be_visible()
    expect(table.button("Try again")).to_have_count(0)


def test_a_system_is_built_read_back_answered_saved_and_played(table):
    page = table.sit().page
    page.goto("/lab?deals=12&runs=60")
    sentence, held = page.locator("[data-sentence]"), []
    page.get_by_label("When and where to bet").select_option("after")
    expect(page.locator("#id_patterns_error")).to_contain_text("Patterns: type 1 to 12 winners")

    # An answer that comes after a later one is dropped.
    pattern = page.get_by_role("textbox", name="After")
    page.route("**/lab/preview?*pattern_winners=pp&*", lambda route: held.append(route))
    with page.expect_request("**/lab/preview?*pattern_winners=pp&*"):
        pattern.fill("pp")
    pattern.fill("庄 b")
    expect(sentence).to_contain_text("After 2 Banker wins in a row, bet on Player.")
    with page.expect_request_finished(lambda request: "pattern_winners=pp&" in request.url):
        held[0].continue_()
    table.button("Add a pattern").click()
    expect(pattern.last).to_be_focused()
    expect(sentence).to_contain_text("After 2 Banker wins")

    page.get_by_label("How much to bet").select_option("rules")
    table.button("Add a rule").click()
    page.get_by_label("Factor or Coins").last.fill("3")
    table.button("Remove this rule").first.click()
    expect(sentence).to_contain_text("follow these rules. Every 1 loss: Multiply stake by 3. One unit")
    page.route("**/lab/preview?*steps=1-2-4&*", lambda route: route.abort(), times=1)
    page.get_by_label("How much to bet").select_option("ladder")
    page.get_by_label("Stop when up").fill("5")
    page.get_by_label("Steps, in units").fill("1-2-4")
    page.locator("#preview").get_by_role("button", name="Try again").click()
    expect(sentence).to_contain_text("once it is 5 units (50.00 Coins) ahead")
    expect(page.locator("#outdated")).to_be_visible()

    page.get_by_label("Stop when up").press("Enter")
    expect(page.locator("[data-answer]")).to_contain_text("After BB · Ladder 1-2-4 It is expected to lose")
    page.get_by_role("link", name="Play this: After BB").click()
    expect(page.get_by_role("radio", name="System")).to_be_checked()
    assert (page.url.endswith("/baccarat/classic"), table.settled_ids()) == (True, [])
    page.get_by_label("Save it as").fill("Notebook")
    table.button("Save").click()
    expect(page.get_by_role("link", name="Load Notebook")).to_be_visible()
    table.button("Dry run").click()
    expect(page.locator(".dry-run")).to_contain_text("Notebook")
