<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
<!-- Real events in the project's own sentences. Six have no "Part of", and one of those has no infobox. -->
<page>
<title>World War II</title><ns>0</ns>
<revision><text xml:space="preserve">{{Infobox military conflict
| date = 1 September 1939 – 2 September 1945
| place = Europe, Asia, Africa and the oceans
}}
'''World War II''' was a worldwide war that the Allies and the Axis powers waged from 1939 to 1945. It killed more people than any other conflict, [[World War I]] included.

== Background ==
The peace that closed [[World War I]] left Germany resentful and central Europe unstable.

== Course of the war ==
=== Europe ===
{{Main|Western Front (World War II)|Eastern Front (World War II)}}
Fighting opened with the German [[invasion of Poland]]. In 1940 Germany won the [[Battle of France]] but lost the [[Battle of Britain]]. A year later it turned east in [[Operation Barbarossa]], and its defeat in the [[Battle of Stalingrad]] marked the turn of the war.

=== Asia and the Pacific ===
{{Main|Pacific War}}
Japan brought the United States into the war with the [[attack on Pearl Harbor]] and was checked at the [[Battle of Midway]].</text></revision>
</page>
<page>
<title>World War I</title><ns>0</ns>
<revision><text xml:space="preserve">{{Infobox military conflict
| date = 28 July 1914 – 11 November 1918
| place = Europe, the Middle East and Africa
}}
'''World War I''' was a war that set the Allies against the Central Powers from 1914 to 1918.

== Course of the war ==
In France the armies dug in, and in 1916 the [[Battle of Verdun]] wore both sides down without moving the line far.

== Aftermath ==
The grievances that the peace left behind helped to bring about [[World War II]].</text></revision>
</page>
<page>
<title>Battle of Verdun</title><ns>0</ns>
<revision><text xml:space="preserve">{{Infobox military conflict
| partof = [[World War I]]
| date = 21 February – 18 December 1916
| place = Verdun, France
}}
The '''Battle of Verdun''' was the longest battle of [[World War I]]. French troops held the heights above the Meuse against German attacks for most of 1916.

== Legacy ==
Faith in fortresses shaped French planning until the [[Battle of France]], a generation later.</text></revision>
</page>
<page>
<title>Invasion of Poland</title><ns>0</ns>
<revision><text xml:space="preserve">{{Infobox military conflict
| partof = [[World War II]]
| date = 1 September – 6 October 1939
| place = Poland
}}
The '''invasion of Poland''' was the campaign that opened [[World War II]]. Germany attacked on 1 September 1939, the Soviet Union followed on 17 September, and the two divided the country.

== Aftermath ==
The German army used the winter to refit for the [[Battle of France]].</text></revision>
</page>
<page>
<title>Western Front (World War II)</title><ns>0</ns>
<revision><text xml:space="preserve">{{Infobox military conflict
| partof = [[World War II]]
| date = 3 September 1939 – 8 May 1945
| place = Western Europe
}}
The '''Western Front''' was the theatre of [[World War II]] in which Germany fought Britain, France, the United States and their allies in western Europe.

== 1940 ==
{{Main|Battle of France|Battle of Britain}}
Germany overran the Low Countries and won the [[Battle of France]] in six weeks.

== 1944 ==
{{Main|Operation Overlord}}
The Allies came back with the [[Normandy landings]] and reached the German border by autumn.</text></revision>
</page>
<page>
<title>Battle of France</title><ns>0</ns>
<revision><text xml:space="preserve">{{Infobox military conflict
| partof = the [[Western Front (World War II)|Western Front]] of [[World War II]]
| date = 10 May – 25 June 1940
| place = France and the Low Countries
}}
The '''Battle of France''' was the German conquest of France and the Low Countries in 1940, during [[World War II]].

== Campaign ==
=== The Low Countries ===
{{Main|Battle of the Netherlands}}
The attack in the north drew the best Allied armies into Belgium.

=== The drive to the Channel ===
{{Main|Battle of Sedan (1940)|Battle of Dunkirk}}
German tanks crossed the Meuse in the [[Battle of Sedan (1940)|Battle of Sedan]] and reached the coast a week later. Most of the trapped British army escaped in the [[Dunkirk evacuation]].

== Aftermath ==
With France out of the war, the German air force opened the [[Battle of Britain]].</text></revision>
</page>
<page>
<title>Battle of the Netherlands</title><ns>0</ns>
<revision><text xml:space="preserve">{{Infobox military conflict
| partof = the [[Battle of France]]
| date = 10–17 May 1940
| place = Netherlands
}}
The '''Battle of the Netherlands''' was the northern thrust of the [[Battle of France]]. The main Dutch army laid down its arms the day after Rotterdam was bombed.</text></revision>
</page>
<page>
<title>Battle of Sedan (1940)</title><ns>0</ns>
<revision><text xml:space="preserve">{{Infobox military conflict
| date = 12–15 May 1940
| place = Sedan, France
}}
The '''Battle of Sedan''' was fought from 12 to 15 May 1940 as part of the [[Battle of France]]. German armoured divisions came out of the Ardennes and forced the Meuse.

== Aftermath ==
The breakthrough cut the Allied armies in two and led to the [[Battle of Dunkirk]].</text></revision>
</page>
<page>
<title>Battle of Dunkirk</title><ns>0</ns>
<revision><text xml:space="preserve">{{Infobox military conflict
| partof = the [[Battle of France]]
| date = 26 May – 4 June 1940
| place = Dunkirk, France
}}
The '''Battle of Dunkirk''' was the defence of the last open Channel port during the [[Battle of France]]. French and British rearguards held a shrinking perimeter from 26 May to 4 June 1940.

== Evacuation ==
{{Main|Dunkirk evacuation}}
Their stand bought the time in which ships took off the troops behind them.</text></revision>
</page>
<page>
<title>Dunkirk evacuation</title><ns>0</ns>
<revision><text xml:space="preserve">The '''Dunkirk evacuation''', or '''Operation Dynamo''', was the evacuation of about 338,000 Allied soldiers from Dunkirk, France, between 26 May and 4 June 1940. It took place during the [[Battle of Dunkirk]], with warships, ferries and hundreds of small boats.

== Aftermath ==
The army left its guns and vehicles behind, and Britain was still rearming it when the [[Battle of Britain]] began.

[[Category:Conflicts in 1940]]
[[Category:Evacuations]]</text></revision>
</page>
<page>
<title>Battle of Britain</title><ns>0</ns>
<revision><text xml:space="preserve">{{Infobox military conflict
| date = 10 July – 31 October 1940
| place = British airspace
}}
The '''Battle of Britain''' was an air campaign on the [[Western Front (World War II)|Western Front]] of [[World War II]], fought from 10 July to 31 October 1940. The Royal Air Force denied Germany the command of the air that an invasion needed.

== Background ==
Victory in the [[Battle of France]] had given Germany airfields along the Channel.</text></revision>
</page>
<page>
<title>Operation Overlord</title><ns>0</ns>
<revision><text xml:space="preserve">{{Infobox military conflict
| partof = the [[Western Front (World War II)|Western Front]]
| date = 6 June – 30 August 1944
| place = Northern France
}}
'''Operation Overlord''' was the Allied invasion of north-western France in 1944, during [[World War II]].

== Invasion ==
{{Main|Normandy landings}}
The operation began with the [[Normandy landings]] and ended when the Germans fell back across the Seine.</text></revision>
</page>
<page>
<title>Normandy landings</title><ns>0</ns>
<revision><text xml:space="preserve">{{Infobox military conflict
| date = 6 June 1944
| place = Normandy, France
}}
The '''Normandy landings''', known as '''D-Day''', were the assault of 6 June 1944 that formed the first phase of [[Operation Overlord]]. American, British and Canadian troops came ashore on five beaches.

== Background ==
British troops had been driven from France four years before, in the [[Dunkirk evacuation]].</text></revision>
</page>
<page>
<title>Operation Barbarossa</title><ns>0</ns>
<revision><text xml:space="preserve">{{Infobox military conflict
| partof = the [[Eastern Front (World War II)|Eastern Front]]
| date = 22 June – 5 December 1941
| place = Soviet Union
}}
'''Operation Barbarossa''' was the German invasion of the Soviet Union in 1941, during [[World War II]]. It stalled in front of Moscow in December.</text></revision>
</page>
<page>
<title>Eastern Front (World War II)</title><ns>0</ns>
<revision><text xml:space="preserve">{{Infobox military conflict
| partof = [[World War II]]
| date = 22 June 1941 – 9 May 1945
| place = Eastern Europe
}}
The '''Eastern Front''' was the theatre of [[World War II]] in which Germany and its allies fought the Soviet Union.

== Course of the fighting ==
{{Main|Operation Barbarossa|Battle of Stalingrad}}
The front opened with [[Operation Barbarossa]]. After the [[Battle of Stalingrad]] the Red Army pushed steadily west.</text></revision>
</page>
<page>
<title>Battle of Stalingrad</title><ns>0</ns>
<revision><text xml:space="preserve">{{Infobox military conflict
| date = 23 August 1942 – 2 February 1943
| place = Stalingrad, Soviet Union
}}
The '''Battle of Stalingrad''' was a battle on the [[Eastern Front (World War II)|Eastern Front]] of [[World War II]], fought from August 1942 to February 1943. Soviet armies held the city on the Volga and then encircled its attackers.

== Background ==
The failure of [[Operation Barbarossa]] had left Germany short of oil, so it struck south. Writers have often likened the fighting to the [[Battle of Verdun]].</text></revision>
</page>
<page>
<title>Pacific War</title><ns>0</ns>
<revision><text xml:space="preserve">{{Infobox military conflict
| partof = [[World War II]]
| date = 7 December 1941 – 2 September 1945
| place = Pacific Ocean and East Asia
}}
The '''Pacific War''' was the theatre of [[World War II]] in which Japan fought the Allies in Asia and the Pacific.

== Japanese offensives ==
{{Main|Attack on Pearl Harbor}}
Japan took most of South-East Asia within six months.

== The tide turns ==
{{Main|Battle of the Coral Sea|Battle of Midway}}
The [[Battle of the Coral Sea]] stopped the advance southward, and the [[Battle of Midway]] broke the Japanese carrier force.</text></revision>
</page>
<page>
<title>Attack on Pearl Harbor</title><ns>0</ns>
<revision><text xml:space="preserve">{{Infobox military conflict
| partof = the [[Pacific War]]
| date = 7 December 1941
| place = Oahu, Hawaii
}}
The '''attack on Pearl Harbor''' was a Japanese air raid on the American fleet in Hawaii on 7 December 1941. It brought the United States into [[World War II]].

== Aftermath ==
The American carriers were at sea that morning and lived to fight the [[Battle of the Coral Sea]].</text></revision>
</page>
<page>
<title>Battle of the Coral Sea</title><ns>0</ns>
<revision><text xml:space="preserve">{{Infobox military conflict
| partof = the [[Pacific War]]
| date = 4–8 May 1942
| place = Coral Sea
}}
The '''Battle of the Coral Sea''' was a naval battle of the [[Pacific War]] in May 1942, the first in which the two fleets fought by aircraft alone.

== Aftermath ==
Two Japanese carriers were left unfit for the [[Battle of Midway]].</text></revision>
</page>
<page>
<title>Battle of Midway</title><ns>0</ns>
<revision><text xml:space="preserve">{{Infobox military conflict
| date = 4–7 June 1942
| place = Midway Atoll
}}
The '''Battle of Midway''' was a naval battle in the [[Pacific War]], fought from 4 to 7 June 1942. American dive bombers sank four Japanese carriers, all of which had taken part in the [[attack on Pearl Harbor]].

== Background ==
The battle came a month after the [[Battle of the Coral Sea]]. American codebreakers had learnt where the blow would fall.</text></revision>
</page>
<page>
<title>Greensboro sit-ins</title><ns>0</ns>
<revision><text xml:space="preserve">{{Infobox civil conflict
| partof = the [[Sit-in movement]]
| date = 1 February – 25 July 1960
| location = Greensboro, North Carolina
}}
The '''Greensboro sit-ins''' were protests against a segregated lunch counter in Greensboro, North Carolina. Four students began them on 1 February 1960, and the store gave way in July.</text></revision>
</page>
<page>
<title>WWII</title><ns>0</ns><redirect title="World War II"/>
<revision><text xml:space="preserve">#REDIRECT [[World War II]]</text></revision>
</page>
<page>
<title>Second World War</title><ns>0</ns><redirect title="World War II"/>
<revision><text xml:space="preserve">#REDIRECT [[World War II]]</text></revision>
</page>
<page>
<title>First World War</title><ns>0</ns><redirect title="World War I"/>
<revision><text xml:space="preserve">#REDIRECT [[World War I]]</text></revision>
</page>
<page>
<title>D-Day</title><ns>0</ns><redirect title="Normandy landings"/>
<revision><text xml:space="preserve">#REDIRECT [[Normandy landings]]</text></revision>
</page>
<page>
<title>Operation Dynamo</title><ns>0</ns><redirect title="Dunkirk evacuation"/>
<revision><text xml:space="preserve">#REDIRECT [[Dunkirk evacuation]]</text></revision>
</page>
</mediawiki>
