/** What words say about a post, whichever match it is. In each list, a phrase is joined by underscores. */
const LISTS = {
  /** Hardly said of anything but football. */
  football: `football footy soccer futbol futebol premier_league premierleague epl bpl pl fpl matchday match_day
    kick_off kickoff ref referee linesman lino offside onside keeper goalkeeper goalie striker strikers defender
    defenders midfield midfielder winger defence defense defending defensive defensively header volley free_kick
    freekick crossbar woodwork top_corner bottom_corner top_bins clean_sheet assist assists hat_trick hattrick hatrick
    brace equaliser equalizer equalise equalises concede conceded conceding possession counter_attack tackle foul
    fouled handball yellow_card booked booking substitution subbed subs sub lineup line_up xi motm man_of_the_match
    first_half second_half 1st_half 2nd_half stoppage_time injury_time added_time relegated relegation three_points
    3_points 3pts worldie screamer nutmeg own_goal gaffer dribble goals scored scoring scorer goalless nil comeback
    what_a_hit what_a_finish what_a_save what_a_strike what_a_ball what_a_pass what_a_game what_a_player get_in
    come_on_you top_flight back_of_the_net match_ball motd goles gols golo partido doblete triplete ⚽ 🥅`,
  /** Said of football, and of much else. */
  play: `game games match team teams play plays played playing player players win wins winning won winner lose loses
    losing lost loss beat beating beaten draw lead leading leads score ball pass passes passing shot shots shoot
    save saves saved cross corner chance chances miss missed misses finish finishing strike attack attacking defend
    pitch bench half minutes mins min points league season fans fan supporters manager captain squad side lads boys
    performance result victory defeat form injury injured dive box net touch pace vs v versus away start starting
    starts come_on come_in cmon c_mon title champions table stadium debut coach club tactics formation watching card against`,
  /** Feeling, with no subject. */
  reaction: `yes yess yeah yay wow omg lol lmao haha hahaha boom brilliant beautiful beauty class superb sublime
    amazing incredible unbelievable unreal magic magical fantastic awesome wonderful lovely stunning sensational
    outrageous genius legend king beast hero love finally what_a well_done scenes limbs easy great nice perfect
    awful terrible shocking poor embarrassing disgrace pathetic useless rubbish dreadful woeful shambles boring joke
    ffs wtf smh ugh oh no damn gutted buzzing unlucky lucky phew vamos let_s_go lets_go here_we_go fire quality
    😂 🤣 😍 🔥 😭 👏 🙌 💪 😱 😡 🤬 🤦 ❤ 💙 👌 😳 🤯 🎉 😩`,
  /** The life of a town or a country, and other sports. */
  elsewhere: `job jobs hiring vacancy vacancies apprenticeship salary recruitment train trains rail railway station
    airport flight flights bus tram metro traffic motorway roadworks delays delayed junction weather forecast
    temperature humidity rain_today wind police arrested stabbing crash court council church bishop cathedral
    election tory tories
    conference protest mp university uni college students freshers school hospital flat flats apartment bedroom rent
    property estate_agent hotel restaurant cafe coffee brunch lunch dinner cocktails shopping shop shops store
    boutique salon fashion boots dress wedding gig gigs concert tour festival album band dj theatre museum gallery
    exhibition comedy night_out nightlife beach pier marathon flower_show flower_market garden street road avenue
    city_centre town_centre neighbourhood neighborhood borough district visit visiting
    trip on_strike government minister president parliament economy quiz crypto coin token presale airdrop invest
    rugby scrum lineout cricket wicket wickets innings bowler bowled batting batsman test_match odi t20 tennis golf
    netball basketball nba nfl nhl baseball hockey grand_prix`,
  /** A club's business away from this match. */
  business: `transfer transfers medical medicals contract done_deal agreement fee loan_deal bid deadline_day release_clause
     personal_terms takeover u18 u18s u19 u21 u21s u23 u23s on_this_day onthisday otd`,
  /** Before a name, these make it a place. */
  locative: `in near around into visit visiting leaving going_to coming_to moving_to moved_to way_to trip_to off_to
    back_to welcome_to m_from im_from`,
  versus: 'v vs versus x against',
  /** Filled from the list of clubs. */
  ground: 'home_ground',
  womens: 'women womens ladies wsl uwcl nwsl',
  mens: 'mens men_s premier_league premierleague epl pl fpl',
  /** Talk of a tournament, and not of one match in it. */
  tournament: 'world_cup worldcup fifa uefa euros tournament ceremony host hosts hosting hosted olympics',

  goal: 'goal gol golazo golaco scores scored equaliser equalizer equalises equalizes get_in what_a_goal ⚽',
  /** How a goal is praised. */
  finish: `finish finished finishes strike header volley worldie screamer assist what_a_hit what_a_finish what_a_strike
    top_corner bottom_corner top_bins brace hat_trick hattrick hatrick own_goal`,
  again: 'again another brace second 2nd third 3rd two double doubles twice hat_trick hattrick hatrick',
  opener: 'opener opening_goal opens_the_scoring opened_the_scoring deadlock',
  penalty: 'penalty pen penal penalti spot_kick',
  redCard: 'red_card sent_off sending_off straight_red second_yellow 2nd_yellow sees_red marching_orders 🟥',
  tenMen: 'red ten_men 10_men ten_man 10_man',
  yellowCard: 'yellow yellow_card booked booking 🟨',
  substitution: 'sub subs subbed substitution substituted replaces replaced comes_on coming_on',
  var: 'var video_review',
  disallowed: 'disallowed ruled_out chalked_off overturned no_goal ruled_offside',
  halfTime: 'half_time halftime ht at_the_break at_the_interval',
  fullTime: 'full_time fulltime ft final_whistle final_score aet on_penalties on_pens all_over match_ended',
  extraTime: 'extra_time extratime',
  shootOut: 'penalties pens shootout shoot_out',
  /** Wishes, doubts and forecasts, which report nothing. */
  unreal: `if should shouldn could would need needs hope hoping predict prediction predictions bet tips odds please
    not never no nearly almost deserved denied appeal appeals shout wanted want going gonna will t lucky how why surely deserves before avoid risk last_season
    last_year last_week`,

  /** Never a name, whatever its case. */
  common: `a about after again all also always am an and another any are as at back bad be because been before being
    best better big both but by can come could day did do does doing don down each even ever every first follow for
    free from full get go god going good got had has have he here him his hd home how i if in into is it its just
    know last latest let like live ll look m make man many me more most much must my need never new news next no not
    now of off on once one only or other our out over photo re really right rt s same say second see she should so
    some sport sports still stream such t take than that the their them then there these they think third this those
    three time to today tomorrow tonight too top tv two up update us ve very via video was watch way we week well
    were what when where which while who why will with world would year yet you your amp retweeted link online fc
    premier english england london uk monday tuesday wednesday thursday friday saturday sunday january february april june july august september october november december europe championship super thank thanks check alert bonus final youtube sky bbc bt espn
    twitter el la de del en le les los un una y e o que con por para da di du et est se`,
  /** Surnames and first names that are also everyday words. */
  everyday: `white brown black green gray grey king rice wood woods cook long young son min ward hart hill hall
    mount stones sterling silver cash bright march may rose love little small strong walker price pope cork fry
    holding chambers mee dunk burn law day best bent cole ball bond hunt lamb rich park bell will mark ben max`,
};

export type Cue = keyof typeof LISTS;

/** One bit for each list, so that a post's cues are one number. */
export const CUE = Object.fromEntries(Object.keys(LISTS).map((cue, bit) => [cue, 1 << bit])) as Record<Cue, number>;

export function* cuePhrases(): Generator<[phrase: string, cue: number]> {
  for (const [cue, list] of Object.entries(LISTS)) {
    for (const phrase of list.split(/\s+/)) yield [phrase.replaceAll('_', ' '), CUE[cue as Cue]];
  }
}
